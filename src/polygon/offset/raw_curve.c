/* Builds the raw offset curve of a ring, edge by edge. The curve's growing end is its *tip*. */
#include "raw_curve.h"

#include "loop_removal.h"

INTERNAL void raw_curve_open(RawCurve *raw, Offset offset, Scratch *scratch) {
  ASSERT(offset.distance > 0);
  raw->offset = offset;
  raw->has_flat_ends = false;
  list_open(&raw->parts, scratch, sizeof(CurvePart));
  list_open(&raw->ends, scratch, sizeof(size_t));
}

INTERNAL void raw_curve_close(RawCurve *raw) {
  list_close(&raw->ends);
  list_close(&raw->parts);
}

static InputEdge input_edge_at(const Vec *ring, uint32_t count, uint32_t index) {
  Vec a = ring[index], b = ring[index + 1 < count ? index + 1 : 0];
  Vec along = span_unit(span(a, b));
  return (InputEdge){a, b, along, vec_right(along), vec_dot(vec_sub(b, a), along), index};
}

/* Adds the corner from the tip round a vertex, and leaves the tip at its end. */
static void add_corner(RawCurve *raw, CurvePartKind kind, Vec vertex, uint32_t index, Vec to) {
  LIST_PUSH(&raw->parts, CurvePart, (CurvePart){raw->tip, vertex, raw->direction, to, kind, index});
  raw->tip = vec_step(vertex, to, raw->offset.distance);
  raw->direction = to;
}

/* Adds an edge's side, from the tip, which is on it, to its end. */
static void add_side(RawCurve *raw, const InputEdge *edge) {
  double distance = raw->offset.distance;
  Vec foot = vec_step(raw->tip, edge->normal, -distance);
  LIST_PUSH(&raw->parts, CurvePart,
            (CurvePart){raw->tip, foot, edge->normal, edge->normal, SIDE, edge->index});
  raw->tip = vec_step(edge->b, edge->normal, distance);
  raw->direction = edge->normal;
}

/* The kind of the corner between two edges. For round joins it goes by the direction to the tip,
 * since loop removal may have left that anywhere. For the others it goes by the exact turn of the
 * edges, since a needless miter would show. */
static CurvePartKind corner_kind(const RawCurve *raw, const InputEdge *before,
                                 const InputEdge *edge) {
  if (raw->offset.join == GEOM2D_ROUND)
    return turns_outward(raw->direction, edge->normal) ? OUTER_CORNER : INNER_CORNER;
  Span u = span(before->a, before->b), v = span(edge->a, edge->b);
  int turn = cross_sign(u, v);
  if (turn == 0 && span_heading(u) != span_heading(v)) return LINE_END;
  return turn > 0 ? OUTER_CORNER : INNER_CORNER;
}

/* Cuts an inner corner short by moving the tip back to where the two sides cross, and returns
 * whether that is safe. It is, for any join, if the kite between that crossing and the vertex lies
 * in the rectangles of both edges: the kite is then wound round once more than it need be. A ring's
 * first corner is never cut, or a point might lose its last winding. */
static bool trim_at_sides_crossing(RawCurve *raw, const InputEdge *before, const InputEdge *edge) {
  double distance = raw->offset.distance, sine = vec_cross(edge->normal, before->normal);
  if (vec_dot(before->normal, edge->normal) < 0) return false;
  if (sine * distance > lesser(before->length, edge->length)) return false;
  raw->tip = sides_crossing(edge->a, before->normal, edge->normal,
                            -half_angle_tangent(before->normal, edge->normal), distance);
  return true;
}

/* Adds the corner before an edge, and then its side. `margin` is from loop_removal_margin, or
 * is 0. */
static void follow_edge(RawCurve *raw, const InputEdge *before, const InputEdge *edge,
                        double margin) {
  CurvePartKind kind = corner_kind(raw, before, edge);
  DiscContactKind contact_kind = NO_CONTACT;
  if (kind == INNER_CORNER && margin > 0) contact_kind = remove_local_loop(raw, edge, margin);
  else if (kind == INNER_CORNER && trim_at_sides_crossing(raw, before, edge))
    contact_kind = ON_SIDE;
  if (contact_kind == NO_CONTACT) add_corner(raw, kind, edge->a, edge->index, edge->normal);
  if (contact_kind != ON_END) add_side(raw, edge);
}

/* A point has no direction, so it is given the axes. */
static void follow_point(RawCurve *raw, Vec point) {
  raw->direction = vec(1, 0);
  raw->tip = vec_step(point, raw->direction, raw->offset.distance);
  for (int quarter = 0; quarter < 4; quarter++)
    add_corner(raw, OUTER_CORNER, point, 0, vec_left(raw->direction));
}

/* The first corner is laid down as an inner one, and completed once the raw curve has
 * come round. */
static void follow_ring(RawCurve *raw, const Vec *ring, uint32_t count) {
  double margin = raw->offset.join == GEOM2D_ROUND ? loop_removal_margin(raw, ring, count) : 0;
  size_t first = raw->parts.count;
  InputEdge opening = input_edge_at(ring, count, 0), before = opening;
  raw->tip = raw->direction = vec(0, 0);
  add_corner(raw, INNER_CORNER, opening.a, 0, opening.normal);
  add_side(raw, &opening);
  for (uint32_t i = 1; i < count; i++) {
    InputEdge edge = input_edge_at(ring, count, i);
    follow_edge(raw, &before, &edge, margin);
    before = edge;
  }
  CurvePart *corner = (CurvePart *)raw->parts.items + first;
  corner->start = raw->tip;
  corner->from = raw->direction;
  corner->kind = corner_kind(raw, &before, &opening);
  for (size_t i = first; raw->has_flat_ends && i < raw->parts.count; i++, corner++)
    if (corner->kind == LINE_END && 2 * corner->vertex % count == 0) corner->kind = FLAT_END;
}

INTERNAL void raw_curve_add_ring(RawCurve *raw, const Vec *ring, uint32_t count) {
  if (count == 1) follow_point(raw, ring[0]);
  else follow_ring(raw, ring, count);
  LIST_PUSH(&raw->ends, size_t, raw->parts.count);
}
