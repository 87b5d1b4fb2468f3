/* The shape that a mesh finds paths for. A path is that of the body's origin.
 *
 * The origin is blocked where the body would overlap an obstacle. That is the Minkowski sum of the
 * obstacle and the body turned by half a turn: first of the body's *core*, which is a point, a
 * segment or a convex polygon, and then of the radius round that. */
#ifndef GEOM2D_NAVMESH_BODY_H
#define GEOM2D_NAVMESH_BODY_H

#include "../shape/shape.h"

typedef struct {
  const Vec *core;  /* turned by half a turn; its corners turn strictly left */
  uint32_t corners; /* 0 for a disc about the origin, which needs no core */
  double radius;
  double thickness; /* the radius, or about as much of a polygon */
  /* Every wall of the mesh is this much nearer to the obstacles than the body allows, a few dozen
   * roundings. A corridor of just the body's own width then stays open, and one that rests on a
   * wall is on the mesh. It is taken off the radius, or if there is none it is the convolution's
   * `inset`. */
  double slack, inset;
  Box reach; /* a point at the origin blocks no more than this, but for the chords of arcs */
} Body;

/* A miter is cut short where 1 + the cosine between the normals is below this, at a corner that is
 * sharper than 2.5 degrees. At the tip of a spike it would have no end. */
#define LEAST_MITER_DIVISOR 0x1p-10

/* The move that takes a point a distance of 1 off each of two lines, given their unit normals. */
INLINE Vec miter_of(Vec a, Vec b) {
  return vec_times(vec_add(a, b), 1 / greater(1 + vec_dot(a, b), LEAST_MITER_DIVISOR));
}

/* Where the origin of a body that touches a box can be. */
INLINE Box origins_near(Box box, const Body *body) {
  return (Box){vec_add(box.min, body->reach.min), vec_add(box.max, body->reach.max)};
}

/* What a body can touch while its origin is in a box. */
INLINE Box touched_from(Box origins, const Body *body) {
  return (Box){vec_sub(origins.min, body->reach.max), vec_sub(origins.max, body->reach.min)};
}

/* A box that holds the origin of a body that is in an area. */
INLINE Box origin_bounds(const Shape *area, const Body *body) {
  return box_moved(shape_bounds(area), body->core[0]);
}

/* The shape is a mover or a circle, and the core is kept in `corners`, an empty list of Vec. */
INTERNAL Body body_of(const Shape *shape, const Shape *area, List *corners);

/* Adds the convolution of each ring with a body's core. It winds a positive number of times round
 * their Minkowski sum, as an offset curve does. A ring may go there and back or be one point. Valid
 * rings lose the holes that the body does not fit. */
INTERNAL void rings_add_convolved(Rings *out, RingsView rings, const Body *body);

#endif
