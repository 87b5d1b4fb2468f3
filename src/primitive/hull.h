/* The convex primitive of penetration and sweeps: a point, a piece or a convex polygon, grown by a
 * radius. Gaps and rates here are lengths with exact signs, so touching is never overlap. */
#ifndef GEOM2D_PRIMITIVE_HULL_H
#define GEOM2D_PRIMITIVE_HULL_H

#include "piece_distance.h"

/* May point into itself, so it is never copied. */
typedef struct {
  const Vec *vertices;
  uint32_t count, edges; /* a point has no edges, and any other piece has one for each side */
  bool solid;            /* a polygon, which turns left at every vertex */
  double radius;
  Box bounds; /* without the radius */
  Piece piece;
  Vec corners[4];
  bool axis_aligned; /* all its edges run along the axes */
} Hull;

INLINE void hull_of_piece(Hull *h, Piece piece, double radius) {
  bool is_point = piece_is_point(piece);
  h->corners[0] = piece.a;
  h->corners[1] = piece.b;
  h->vertices = h->corners;
  h->count = piece.ends == TWO_ENDS && !is_point ? 2 : 1;
  h->edges = is_point ? 0 : 2;
  h->solid = false;
  h->radius = radius;
  h->bounds = piece_bounds(piece);
  h->piece = piece;
  h->axis_aligned = span_is_axis_aligned(piece_span(piece));
}

INLINE void hull_of_polygon(Hull *h, const Vec *vertices, uint32_t count, Box bounds) {
  h->vertices = vertices;
  h->count = h->edges = count;
  h->solid = true;
  h->radius = 0;
  h->axis_aligned = false;
  h->bounds = bounds;
}

INLINE void hull_of_box(Hull *h, Box box) {
  if (span_is_axis_aligned(span(box.min, box.max))) {
    hull_of_piece(h, piece_between(box.min, box.max), 0);
    return;
  }
  for (uint32_t i = 0; i < 4; i++) h->corners[i] = box_corner(box, i);
  hull_of_polygon(h, h->corners, 4, box);
  h->axis_aligned = true;
}

INLINE Piece hull_piece(const Hull *h, uint32_t i) {
  return h->solid ? piece_between(h->vertices[i], h->vertices[i + 1 < h->count ? i + 1 : 0])
                  : h->piece;
}

/* An edge, directed so that the outside is on its right. */
INLINE Line hull_edge(const Hull *h, uint32_t i) {
  Line edge = piece_line(hull_piece(h, i));
  if (!h->solid && i == 1) edge.along = span_reversed(edge.along);
  return edge;
}

/* The unit normal that points out of an edge. */
INTERNAL Vec hull_normal(const Hull *h, uint32_t i);

/* See leftward. */
INTERNAL double slanted_leftward(Vec a, Vec b, Vec c, Vec d);

/* How far a span reaches to the left of a direction. */
INLINE double leftward(Span direction, Span s) {
  Vec u = span_vec(direction), v = span_vec(s);
  if (u.y == 0) return u.x > 0 ? v.y : -v.y;
  if (u.x == 0) return u.y > 0 ? -v.x : v.x;
  return slanted_leftward(direction.from, direction.to, s.from, s.to);
}

/* The vertex that lies furthest to the left of a direction. From a hint near it, this climbs
 * instead of looking at them all. */
INTERNAL uint32_t search_leftmost(const Hull *h, Span direction, uint32_t hint);

INLINE uint32_t hull_leftmost(const Hull *h, Span direction, uint32_t hint) {
  if (!h->axis_aligned || !h->solid) return search_leftmost(h, direction, hint);
  bool right = direction.to.y < direction.from.y;
  bool top = direction.to.x > direction.from.x;
  return 2u * top + (top != right); /* a box, in box_corner's order */
}

/* Two hulls larger than this are compared in linear time, with hints. */
enum { LARGE_HULL = 16 };

/* Stage one's value for the vertex furthest to the left of an edge, found without a branch. */
INLINE Rough hull_rough_lead(const Hull *h, Line edge) {
  Rough lead = rough_cross(NULL, edge.along, span(edge.through, h->vertices[0]));
  for (uint32_t i = 1; i < h->count; i++)
    lead = rough_greater(lead, rough_cross(NULL, edge.along, span(edge.through, h->vertices[i])));
  return lead;
}

/* How far all of a hull, its radius aside, lies outside an edge. With a hint, leaves a new one. */
INLINE double hull_clearance(const Hull *h, Line edge, uint32_t *hint) {
  Vec u = span_vec(edge.along), at = edge.through;
  if (u.y == 0) return u.x > 0 ? at.y - h->bounds.max.y : h->bounds.min.y - at.y;
  if (u.x == 0) return u.y > 0 ? h->bounds.min.x - at.x : at.x - h->bounds.max.x;
  if (!h->solid && h->piece.ends != TWO_ENDS) {
    int turn = cross_sign(edge.along, piece_span(h->piece));
    if (turn > 0 || (turn < 0 && h->piece.ends == NO_ENDS)) return -HUGE_VAL;
  }
  if (h->count <= LARGE_HULL) {
    Rough lead = hull_rough_lead(h, edge);
    if (LIKELY(rough_settles(lead, FOR_VALUE)))
      return -unscaled_signed(scaled_div(scaled(lead.value), span_length(edge.along)));
  }
  *hint = hull_leftmost(h, edge.along, *hint);
  return -leftward(edge.along, span(at, h->vertices[*hint]));
}

/* How far a point stands out along a unit vector, at a quarter scale so as not to overflow. */
INLINE double quarter_height(Vec point, Vec origin, Vec unit) {
  return vec_dot(vec_sub(vec_times(point, 0.25), vec_times(origin, 0.25)), unit);
}

/* The vertex of a bounded hull that stands out most along a unit vector. */
INLINE Vec hull_support(const Hull *h, Vec unit) {
  Vec top = h->vertices[0];
  for (uint32_t i = 1; i < h->count; i++)
    if (quarter_height(h->vertices[i], top, unit) > 0) top = h->vertices[i];
  return top;
}

/* The part of a hull that stands out most along a unit vector, radius included: a point, or a side
 * whose ends are level to within `rounding`. Of a ray or a line, it is a point or all of it. */
INTERNAL Piece hull_face(const Hull *h, Vec unit, double rounding);

/* The point of such a face that is nearest to a point. */
INTERNAL Vec face_nearest(Piece face, Vec point);

#endif
