/* A convex shape as its vertices and a radius, like Box2D's b2ShapeProxy. Its core is a point, a
 * piece or a convex polygon. Penetration and swept shapes work on this one form, whatever the
 * shapes' kinds. Distances here have exact signs, so touching is never taken for overlap. */
#ifndef GEOM2D_PRIMITIVE_CONVEX_H
#define GEOM2D_PRIMITIVE_CONVEX_H

#include "piece_distance.h"

/* May point into itself, so it is never copied. */
typedef struct {
  const Vec *vertices;
  const Vec *normals;    /* of its edges, or NULL if they are not at hand */
  uint32_t count, edges; /* a point has no edges, and any other piece has one for each side */
  bool solid;            /* a polygon, which turns left at every vertex */
  double radius;
  Box bounds; /* without the radius */
  Piece piece;
  Vec corners[4];
  bool axis_aligned; /* all its edges run along the axes */
} Convex;

INLINE void convex_of_piece(Convex *c, Piece piece, double radius) {
  bool is_point = piece_is_point(piece);
  c->corners[0] = piece.a;
  c->corners[1] = piece.b;
  c->vertices = c->corners;
  c->normals = NULL;
  c->count = piece.ends == TWO_ENDS && !is_point ? 2 : 1;
  c->edges = is_point ? 0 : 2;
  c->solid = false;
  c->radius = radius;
  c->bounds = piece_bounds(piece);
  c->piece = piece;
  c->axis_aligned = span_is_axis_aligned(piece_span(piece));
}

INLINE void convex_of_polygon(Convex *c, const Vec *vertices, uint32_t count, Box bounds) {
  c->vertices = vertices;
  c->normals = NULL;
  c->count = c->edges = count;
  c->solid = true;
  c->radius = 0;
  c->axis_aligned = false;
  c->bounds = bounds;
}

INLINE void convex_of_box(Convex *c, Box box) {
  if (span_is_axis_aligned(span(box.min, box.max))) {
    convex_of_piece(c, piece_between(box.min, box.max), 0);
    return;
  }
  for (uint32_t i = 0; i < 4; i++) c->corners[i] = box_corner(box, i);
  convex_of_polygon(c, c->corners, 4, box);
  c->normals = box_normals;
  c->axis_aligned = true;
}

INLINE uint32_t vertex_after(const Convex *c, uint32_t i) { return i + 1 < c->count ? i + 1 : 0; }
INLINE uint32_t vertex_before(const Convex *c, uint32_t i) { return (i ? i : c->count) - 1; }

INLINE Piece convex_piece(const Convex *c, uint32_t i) {
  return c->solid ? piece_between(c->vertices[i], c->vertices[vertex_after(c, i)]) : c->piece;
}

/* An edge, directed so that the outside is on its right. */
INLINE Line convex_edge(const Convex *c, uint32_t i) {
  Line edge = piece_line(convex_piece(c, i));
  if (!c->solid && i == 1) edge.along = span_reversed(edge.along);
  return edge;
}

/* The unit normal that points out of an edge. */
INTERNAL Vec convex_normal(const Convex *c, uint32_t i);

/* leftward for the direction a to b and the span c to d, when that direction is not along
 * an axis. */
INTERNAL double slanted_leftward(Vec a, Vec b, Vec c, Vec d);

/* How far a span reaches to the left of a direction: (direction x s) / |direction|. */
INLINE double leftward(Span direction, Span s) {
  Vec u = span_vec(direction), v = span_vec(s);
  if (u.y == 0) return u.x > 0 ? v.y : -v.y;
  if (u.x == 0) return u.y > 0 ? -v.x : v.x;
  return slanted_leftward(direction.from, direction.to, s.from, s.to);
}

/* Returns the index of the vertex that lies furthest to the left of a direction. Given a hint,
 * which is a vertex near that one, it climbs from there. With NONE it looks at them all. */
INTERNAL uint32_t search_leftmost(const Convex *c, Span direction, uint32_t hint);

INLINE uint32_t convex_leftmost(const Convex *c, Span direction, uint32_t hint) {
  if (!c->axis_aligned || !c->solid) return search_leftmost(c, direction, hint);
  bool right = direction.to.y < direction.from.y;
  bool top = direction.to.x > direction.from.x;
  return 2u * top + (top != right); /* a box, in box_corner's order */
}

/* Two polygons with more vertices than this are compared in linear time, by using hints. */
enum { LARGE_CONVEX = 16 };

/* The greatest cross product of an edge with the way to any vertex, in stage one's arithmetic
 * (rough.h). It takes no branch. */
INLINE Rough convex_rough_leftmost(const Convex *c, Line edge) {
  Rough lead = rough_cross(NULL, edge.along, span(edge.through, c->vertices[0]));
  for (uint32_t i = 1; i < c->count; i++)
    lead = rough_greater(lead, rough_cross(NULL, edge.along, span(edge.through, c->vertices[i])));
  return lead;
}

/* Returns the least distance by which the core lies to the right of an edge's line, which is the
 * edge's outside. It is negative if some of the core is on the left. `hint` is as in
 * search_leftmost, and may be updated. */
INLINE double convex_separation(const Convex *c, Line edge, uint32_t *hint) {
  Vec u = span_vec(edge.along), at = edge.through;
  if (u.y == 0) return u.x > 0 ? at.y - c->bounds.max.y : c->bounds.min.y - at.y;
  if (u.x == 0) return u.y > 0 ? c->bounds.min.x - at.x : at.x - c->bounds.max.x;
  if (!c->solid && c->piece.ends != TWO_ENDS) {
    int turn = cross_sign(edge.along, piece_span(c->piece));
    if (turn > 0 || (turn < 0 && c->piece.ends == NO_ENDS)) return -HUGE_VAL;
  }
  if (c->count <= LARGE_CONVEX) {
    Rough lead = convex_rough_leftmost(c, edge);
    if (LIKELY(rough_settles(lead, FOR_VALUE)))
      return -unscaled_signed(scaled_div(scaled(lead.value), span_length(edge.along)));
  }
  *hint = convex_leftmost(c, edge.along, *hint);
  return -leftward(edge.along, span(at, c->vertices[*hint]));
}

/* (point - origin) . unit / 4. The quarter keeps it from overflowing. */
INLINE double quarter_height(Vec point, Vec origin, Vec unit) {
  return vec_dot(vec_sub(vec_times(point, 0.25), vec_times(origin, 0.25)), unit);
}

/* The support point: the vertex of a bounded core that is furthest along a unit vector. */
INLINE Vec convex_support(const Convex *c, Vec unit) {
  Vec top = c->vertices[0];
  for (uint32_t i = 1; i < c->count; i++)
    if (quarter_height(c->vertices[i], top, unit) > 0) top = c->vertices[i];
  return top;
}

/* The support face: the part of the shape, radius included, that is furthest along a unit vector.
 * It is a point, or a side whose ends are equally far to within `tolerance`. For a ray or a line,
 * it is a point or all of it. */
INTERNAL Piece convex_face(const Convex *c, Vec unit, double tolerance);

/* The point of such a face that is nearest to a point. */
INTERNAL Vec face_nearest(Piece face, Vec point);

#endif
