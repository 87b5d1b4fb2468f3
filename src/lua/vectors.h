/* The products of a point with a vector. They have the form of a function of geom2d.h, so that the
 * manifest can give them a fast path. */
#ifndef GEOM2D_LUA_VECTORS_H
#define GEOM2D_LUA_VECTORS_H

#include "../api/context.h"

INTERNAL Status point_cross(Context *c, const Shape *point, Vec v, double *product);

INLINE Status point_dot(Context *c, const Shape *point, Vec v, double *product) {
  return point_cross(c, point, vec_left(v), product);
}

#endif
