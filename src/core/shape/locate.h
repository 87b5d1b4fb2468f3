/* Point location by the even-odd rule.
 *
 * Wherever a point lies on a line, it counts as nudged by (e, e^2) for an infinitely small e. So
 * every point is inside or outside, and edge_walk.h, which nudges the same way, can carry that
 * along. */
#ifndef GEOM2D_SHAPE_LOCATE_H
#define GEOM2D_SHAPE_LOCATE_H

#include "scan.h"

/* The side of a span to which the nudge moves a point that is on it. */
INLINE int nudged_side(Span u) {
  return u.to.y != u.from.y ? compare(u.from.y, u.to.y) : compare(u.to.x, u.from.x);
}

typedef struct {
  int inside; /* when nudged */
  int on_outline;
} Location;

/* Counts one edge's crossing of the ray from p toward +x. */
ALWAYS_INLINE void locate_against(Location *location, Piece edge, Vec p) {
  if ((lesser(edge.a.y, edge.b.y) > p.y) | (greater(edge.a.y, edge.b.y) < p.y)) return;
  int side = piece_side(edge, p);
  if (!LIKELY(side != 0)) location->on_outline |= box_covers(piece_bounds(edge), box_at(p));
  bool rises = edge.b.y > p.y;
  location->inside ^= ((edge.a.y > p.y) != rises) & (side == 2 * rises - 1);
}

static Location outline_locate(const Outline *o, Vec p) {
  Location location = {false, false};
  if (!box_covers(o->bounds, box_at(p))) return location;
  if (outline_has_tree(o)) {
    Search search;
    search_box(&search, &o->tree, (Box){p, {o->closed ? HUGE_VAL : p.x, p.y}}, ALL_LAYERS);
    for (uint32_t i; (i = search_next(&search)) != NONE;)
      locate_against(&location, outline_edge(o, i), p);
  } else {
    for (uint32_t i = 0; i < o->edges; i++) locate_against(&location, outline_edge(o, i), p);
  }
  location.inside &= o->closed;
  return location;
}

/* Whether a point, when nudged, is inside a filled shape. */
static bool shape_encloses(const Shape *s, Vec p) {
  if (s->kind == POLYGON) return outline_locate(s->outline, p).inside;
  if (s->kind != RECT) return false;
  Box box = rect_box(s);
  return (box.min.x <= p.x) & (p.x < box.max.x) & (box.min.y <= p.y) & (p.y < box.max.y);
}

static bool shape_holds(const Shape *s, Vec p) {
  if (kind_has_outline(s->kind)) {
    Location location = outline_locate(s->outline, p);
    return location.inside | location.on_outline;
  }
  if (s->kind == RECT) return box_covers(rect_box(s), box_at(p));
  if (shape_is_disc(s) && shape_radius(s) > 0)
    return point_gap_sign(span(s->points[0], p), reach_of(shape_radius(s))) <= 0;
  if (shape_radius(s) > 0)
    return piece_gap_sign(single_piece(s), p, reach_of(shape_radius(s))) <= 0;
  return piece_holds(single_piece(s), p);
}

/* Finds a vertex of `s` that is in the filled shape. If their outlines are apart, this is the only
 * other way for them to meet. */
INLINE bool find_enclosed(const Shape *filled, const Shape *s, Vec *vertex) {
  if (!shape_is_filled(filled)) return false;
  for (uint32_t ring = 0; ring < shape_ring_count(s); ring++) {
    *vertex = shape_ring_start(s, ring);
    if (shape_holds(filled, *vertex)) return true;
  }
  return false;
}

#endif
