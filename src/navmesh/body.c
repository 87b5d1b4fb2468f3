#include "body.h"

#include "../arrangement/event_point.h"
#include "../polygon/convex_hull.h"
#include "../primitive/ring.h"

/* The slack, as a share of the largest coordinate. It covers the rounding of both walls of a
 * corridor, of their offsets, and of the crossings on those. */
#define CLEARANCE_SLACK 0x1p-46
/* But it is never more than this share of the body's thickness, however vast the area. */
#define MAX_SLACK_SHARE 0x1p-10

/* It is rounded down to a power of two, so that restore_clearance can add it back exactly. */
static double slack_for(double magnitude, double thickness) {
  double slack = lesser(magnitude * CLEARANCE_SLACK, thickness * MAX_SLACK_SHARE);
  return double_from(bits_of(slack) >> 52 << 52);
}

/* A convex ring's area over its length, which is between a quarter and a half of its width. */
static double ring_thickness(const Vec *ring, size_t count) {
  Scaled area = scaled(0), length = scaled(0);
  for (size_t i = 0, before = count - 1; i < count; before = i++) {
    area = scaled_add(area, cross_value(span(ring[0], ring[before]), span(ring[0], ring[i])));
    length = scaled_add(length, span_length(span(ring[before], ring[i])));
  }
  return unscaled(scaled_div(area, length)) / 2;
}

INTERNAL Body body_of(const Shape *shape, const Shape *area, List *corners) {
  Body body = {.radius = shape_radius(shape)};
  double magnitude = greater(box_magnitude(shape_bounds(area)), box_magnitude(core_bounds(shape)));
  List points;
  list_open(&points, corners->scratch, sizeof(Vec));
  for (uint32_t i = 0; i < shape_pieces(shape); i++) {
    LIST_PUSH(&points, Vec, vec_negated(shape_piece(shape, i).a));
    LIST_PUSH(&points, Vec, vec_negated(shape_piece(shape, i).b));
  }
  convex_hull(corners, points.items, points.count);
  bool is_round = corners->count < 3;
  body.thickness = is_round ? body.radius : ring_thickness(corners->items, corners->count);
  body.slack = slack_for(magnitude, body.thickness);
  if (is_round) body.radius -= body.slack;
  else body.inset = body.slack;
  list_close(&points);
  body.core = corners->items;
  Box bounds = vertices_bounds(body.core, (uint32_t)corners->count);
  body.reach = box_grown(bounds, body.radius);
  body.corners = box_magnitude(bounds) == 0 ? 0 : (uint32_t)corners->count;
  return body;
}

INLINE uint32_t corner_after(const Body *body, uint32_t corner, int way) {
  return (corner + body->corners + (uint32_t)way) % body->corners;
}

/* The core's edge that leaves a corner, or if `way` is -1 the one that arrives there. */
INLINE Span core_edge(const Body *body, uint32_t corner, int way) {
  Span edge = span(body->core[corner], body->core[corner_after(body, corner, way)]);
  return way > 0 ? edge : span_reversed(edge);
}

/* Whether a corner is the one that reaches furthest to the right of an edge. Of two that reach as
 * far, it is the first. */
static bool corner_supports(const Body *body, uint32_t corner, Span edge) {
  if (body->corners == 1) return true;
  Span arriving = core_edge(body, corner, -1);
  Span leaving = core_edge(body, corner, 1);
  int ahead = cross_sign(edge, leaving);
  if (ahead == 0) return span_heading(edge) == span_heading(leaving);
  return ahead > 0 && cross_sign(arriving, edge) > 0;
}

OUT_OF_LINE Vec outward_normal(Span edge) { return vec_right(span_unit(edge)); }

/* Adds a vertex of a convolution, whose two edges run as `before` and `after` do. */
static void add_convolved(Rings *out, Vec at, Span before, Span after, const Body *body) {
  if (body->inset > 0)
    at = vec_step(at, miter_of(outward_normal(before), outward_normal(after)), -body->inset);
  rings_add(out, at);
}

static uint32_t supporting_corner(const Body *body, uint32_t corner, int way, Span edge) {
  while (!corner_supports(body, corner, edge)) corner = corner_after(body, corner, way);
  return corner;
}

/* A point inside the core, or on it if that is a segment. */
static Vec core_middle(const Body *body) {
  Vec middle = vec(0, 0);
  for (uint32_t i = 0; i < body->corners; i++)
    middle = vec_step(middle, body->core[i], 1.0 / body->corners);
  return middle;
}

/* Each edge is moved by the corner that supports it. Where the ring turns left, the core's own
 * edges lead from one such corner to the next. Where it turns right, a detour by the core's middle
 * does, as in raw_curve.h. Going back along the core would fold the curve onto itself beside any
 * parallel edge, and rounding could open a crack there. No vertex equals the next. */
static void convolve_ring(Rings *out, const Vec *ring, uint32_t count, const Body *body) {
  Span before = span(ring[count - 1], ring[0]);
  uint32_t corner = supporting_corner(body, 0, 1, before);
  Vec middle = core_middle(body);
  for (uint32_t i = 0; i < count; i++) {
    Span edge = span(ring[i], ring[i + 1 < count ? i + 1 : 0]);
    int way = cross_sign(before, edge) < 0 ? -1 : 1;
    uint32_t last = supporting_corner(body, corner, way, edge);
    if (way < 0 && corner != last) {
      add_convolved(out, vec_add(ring[i], body->core[corner]), before, before, body);
      rings_add(out, vec_add(ring[i], middle));
      before = edge;
      corner = last;
    }
    for (; corner != last; corner = corner_after(body, corner, 1)) {
      add_convolved(out, vec_add(ring[i], body->core[corner]), before, core_edge(body, corner, 1),
                    body);
      before = core_edge(body, corner, 1);
    }
    add_convolved(out, vec_add(ring[i], body->core[corner]), before, edge, body);
    before = edge;
  }
}

static void convolve_point(Rings *out, Vec point, const Body *body) {
  for (uint32_t i = 0; i < body->corners; i++)
    add_convolved(out, vec_add(point, body->core[i]), core_edge(body, i, -1), core_edge(body, i, 1),
                  body);
}

static bool is_too_small_a_hole(const Vec *ring, uint32_t count, const Body *body) {
  Box bounds = vertices_bounds(ring, count);
  Vec room = vec_sub(vec_sub(bounds.max, bounds.min), vec_sub(body->reach.max, body->reach.min));
  if (lesser(room.x, room.y) > -2 * body->inset) return false;
  uint32_t least = ring_least_vertex(ring, count);
  return orientation(ring[(least + count - 1) % count], ring[least], ring[(least + 1) % count]) < 0;
}

INTERNAL void rings_add_convolved(Rings *out, RingsView rings, const Body *body) {
  ASSERT(body->corners > 0);
  for (uint32_t i = 0; i < rings.count; i++) {
    const Vec *ring = view_ring(rings, i);
    uint32_t count = view_size(rings, i);
    if (rings.validity != MAYBE_INVALID && is_too_small_a_hole(ring, count, body)) continue;
    if (count > 1) convolve_ring(out, ring, count, body);
    else convolve_point(out, *ring, body);
    rings_end_ring(out);
  }
}
