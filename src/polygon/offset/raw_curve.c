/* Builds the raw offset curve of a ring, edge by edge. The curve's growing end is its *tip*. */
#include "raw_curve.h"

#include "../../primitive/ring.h"
#include "loop_removal.h"

INTERNAL void raw_curve_open(RawCurve *raw, Offset offset, Scratch *scratch) {
  ASSERT(offset.distance > 0);
  raw->offset = offset;
  raw->has_flat_ends = false;
  raw->parts = raw->local;
  raw->count = 0;
  raw->capacity = LOCAL_PARTS;
  list_open(&raw->ends, scratch, sizeof(size_t));
}

static void free_parts(RawCurve *raw) {
  if (raw->parts != raw->local) scratch_free(raw->ends.scratch, block_of(raw->parts));
}

INTERNAL void raw_curve_close(RawCurve *raw) {
  list_close(&raw->ends);
  free_parts(raw);
}

OUT_OF_LINE void grow_parts(RawCurve *raw, size_t capacity) {
  raw->capacity = capacity;
  CurvePart *parts = scratch_take(raw->ends.scratch, raw->capacity, sizeof *parts);
  memcpy(parts, raw->parts, raw->count * sizeof *parts);
  free_parts(raw);
  raw->parts = parts;
}

ALWAYS_INLINE CurvePart *add_part(RawCurve *raw) {
  if (!LIKELY(raw->count < raw->capacity)) grow_parts(raw, 2 * raw->capacity);
  return &raw->parts[raw->count++];
}

/* Adds the corner from the tip round a vertex, and leaves the tip at its end. */
ALWAYS_INLINE void add_corner_part(RawCurve *raw, CurvePartKind kind, Vec vertex, uint32_t index,
                                   Vec to) {
  CurvePart *part = add_part(raw);
  *part = (CurvePart){raw->tip, vertex, raw->direction, to, kind, index};
  raw->tip = vec_step(vertex, to, raw->offset.distance);
  raw->direction = to;
}

/* Adds an edge's side, from the tip, which is on it, to its end. */
ALWAYS_INLINE void add_side_part(RawCurve *raw, const InputEdge *edge) {
  CurvePart *part = add_part(raw);
  double distance = raw->offset.distance;
  Vec foot = vec_step(raw->tip, edge->normal, -distance);
  *part = (CurvePart){raw->tip, foot, edge->normal, edge->normal, SIDE, edge->index};
  raw->tip = vec_step(edge->b, edge->normal, distance);
  raw->direction = edge->normal;
}

OUT_OF_LINE CurvePartKind exact_corner_kind(Vec before, Vec vertex, Vec after) {
  if (vec_equal(before, after)) return LINE_END;
  int turn = cross_sign(span(before, vertex), span(vertex, after));
  if (turn == 0 && !keeps_heading(before, vertex, after)) return LINE_END;
  return turn > 0 ? OUTER_CORNER : INNER_CORNER;
}

/* The kind of the corner between two edges. For round joins it goes by the direction to the tip,
 * since loop removal may have left that anywhere. For the others it goes by the exact turn of the
 * edges, since a needless miter would show. Their normals settle that unless they are parallel to
 * within far more than their rounding. */
ALWAYS_INLINE CurvePartKind corner_kind(const RawCurve *raw, const InputEdge *before,
                                        const InputEdge *edge) {
  if (raw->offset.join == GEOM2D_ROUND)
    return turns_outward(raw->direction, edge->normal) ? OUTER_CORNER : INNER_CORNER;
  double sine = vec_cross(before->normal, edge->normal);
  if (fabs(sine) > HALF_TURN_TOLERANCE) return sine > 0 ? OUTER_CORNER : INNER_CORNER;
  return exact_corner_kind(before->a, edge->a, edge->b);
}

/* Cuts an inner corner short by moving the tip back to where the two sides cross, and returns
 * whether that is safe. It is, for any join, if the kite between that crossing and the vertex lies
 * in the rectangles of both edges: the kite is then wound round once more than it need be. But if
 * all of a ring's corners were cut, a point in every kite would lose its last winding. */
static bool trim_at_sides_crossing(RawCurve *raw, const InputEdge *before, const InputEdge *edge) {
  double distance = raw->offset.distance, room = lesser(before->length, edge->length);
  if (vec_cross(edge->normal, before->normal) * distance > room) return false;
  double tangent = half_angle_tangent(before->normal, edge->normal);
  if (vec_dot(before->normal, edge->normal) < 0 &&
      (tangent * distance > room || raw->offset.whole_arcs))
    return false;
  raw->tip = sides_crossing(edge->a, before->normal, edge->normal, -tangent, distance);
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
  if (contact_kind == NO_CONTACT) add_corner_part(raw, kind, edge->a, edge->index, edge->normal);
  if (contact_kind != ON_END) add_side_part(raw, edge);
}

/* A point has no direction, so it is given the axes. */
static void follow_point(RawCurve *raw, Vec point) {
  raw->direction = vec(1, 0);
  raw->tip = vec_step(point, raw->direction, raw->offset.distance);
  for (int quarter = 0; quarter < 4; quarter++)
    add_corner_part(raw, OUTER_CORNER, point, 0, vec_left(raw->direction));
}

/* Cuts a ring's first corner short, if the rest of its curve is sides alone and all then run
 * forward. No point is then in every kite, as the curve would go leftward round such a point while
 * it only turned right. This is what becomes of a convex ring that shrinks a little. */
static void trim_first_corner(RawCurve *raw, size_t first, const InputEdge *last,
                              const InputEdge *opening) {
  CurvePart *parts = raw->parts + first;
  size_t count = raw->count - first;
  if (count < 4 || parts[1].vertex != opening->index || parts[count - 1].vertex != last->index ||
      !vec_equal(parts[0].to, opening->normal) || !trim_at_sides_crossing(raw, last, opening))
    return;
  for (size_t i = 1; i < count; i++) {
    Vec start = i > 1 ? parts[i].start : raw->tip,
        end = i + 1 < count ? parts[i + 1].start : raw->tip;
    if (parts[i].kind != SIDE || vec_cross(parts[i].from, vec_sub(end, start)) <= 0) return;
  }
  parts[1].start = raw->tip;
  parts[0] = parts[--raw->count - first];
}

/* The vertex at which to start, since a detour there can seldom be cut short: the first at which
 * the ring does not turn right. */
static uint32_t opening_vertex(const Vec *ring, uint32_t count) {
  for (uint32_t i = 0, before = count - 1; i + 1 < count; before = i++)
    if (filtered_turn(span(ring[before], ring[i]), span(ring[i], ring[i + 1])) >= 0) return i;
  return count - 1;
}

/* The edges from `first` on, round past the ring's end. They are worked out in a loop of their own,
 * where each root and quotient can overlap the next. */
OUT_OF_LINE void input_edges(InputEdge *edges, uint32_t count, const Vec *ring, uint32_t size,
                             uint32_t first) {
  for (uint32_t i = 0, index = first, next; i < count; i++, index = next) {
    next = index + 1 < size ? index + 1 : 0;
    Vec a = ring[index], b = ring[next], along = span_unit_in_loop(span(a, b));
    edges[i] = (InputEdge){a, b, along, vec_right(along), vec_dot(vec_sub(b, a), along), index};
  }
}

/* The first corner is laid down as an inner one, and completed once the raw curve has come round.
 * A curve with whole arcs must not depend on the rest of the ring, so its start is left alone. */
static void follow_ring(RawCurve *raw, const Vec *ring, uint32_t count) {
  enum { BATCH = 16 };
  double margin = raw->offset.join == GEOM2D_ROUND ? loop_removal_margin(raw, ring, count) : 0;
  bool is_free = !raw->offset.whole_arcs;
  size_t first = raw->count;
  InputEdge edges[BATCH], *last;
  uint32_t done = count < BATCH ? count : BATCH, ready = done;
  input_edges(edges, ready, ring, count, is_free ? opening_vertex(ring, count) : 0);
  InputEdge opening = edges[0];
  raw->tip = raw->direction = vec(0, 0);
  add_corner_part(raw, INNER_CORNER, opening.a, opening.index, opening.normal);
  add_side_part(raw, &opening);
  for (;; done += ready - 1) {
    for (last = edges; last + 1 < edges + ready; last++) follow_edge(raw, last, last + 1, margin);
    if (done == count) break;
    ready = count - done < BATCH ? count - done + 1 : BATCH; /* with the last edge again */
    input_edges(edges, ready, ring, count, last->index);
  }
  CurvePart *corner = raw->parts + first;
  corner->start = raw->tip;
  corner->from = raw->direction;
  corner->kind = corner_kind(raw, last, &opening);
  if (is_free && corner->kind == INNER_CORNER) trim_first_corner(raw, first, last, &opening);
  for (size_t i = first; raw->has_flat_ends && i < raw->count; i++, corner++)
    if (corner->kind == LINE_END && 2 * corner->vertex % count == 0) corner->kind = FLAT_END;
}

INTERNAL void raw_curve_add_ring(RawCurve *raw, const Vec *ring, uint32_t count) {
  /* Without loop removal, each edge keeps its side and about half keep a corner. */
  size_t most = raw->count + 2 * (size_t)count;
  if (raw->offset.join != GEOM2D_ROUND && most > raw->capacity) grow_parts(raw, most);
  if (count < 2) follow_point(raw, ring[0]);
  else follow_ring(raw, ring, count);
  LIST_PUSH(&raw->ends, size_t, raw->count);
}

/* This is the test of ring_bends, on normals that the corners need anyway. Calling that as well
 * would cost a pass. */
INTERNAL bool list_convex_corners(CurvePart *corners, const Vec *ring, uint32_t count,
                                  double distance) {
  if (count < 3 || count > PARTS_IN_BATCH) return false;
  bool is_backward = vec_cross(vec_sub(ring[1], ring[0]), vec_sub(ring[2], ring[1])) < 0;
  ptrdiff_t step = is_backward ? -1 : 1;
  const Vec *first = is_backward ? ring + count - 1 : ring;
  Vec vertex = first[step * (count - 1)], before = first[step * (count - 2)];
  if (vec_equal(before, vertex)) return false;
  Vec from = vec_right(span_unit(span(before, vertex)));
  uint32_t reversals = 0;
  for (uint32_t i = 0; i < count; i++) {
    Vec next = first[step * i];
    if (vec_equal(vertex, next)) return false;
    Vec to = vec_right(span_unit_in_loop(span(vertex, next)));
    if (vec_cross(from, to) <= HALF_TURN_TOLERANCE) return false;
    reversals += (from.y < 0) != (to.y < 0);
    corners[i] = (CurvePart){vec_step(vertex, from, distance), vertex, from, to, OUTER_CORNER, i};
    from = to;
    vertex = next;
  }
  return reversals == 2;
}
