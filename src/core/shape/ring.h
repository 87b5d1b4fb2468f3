/* Quick facts about one ring of vertices. The tests are filters: in doubt they answer 0. */
#ifndef GEOM2D_SHAPE_RING_H
#define GEOM2D_SHAPE_RING_H

#include "../exact/staged.h"

/* Of one vertex or more. */
INTERNAL Box vertices_bounds(const Vec *vertices, uint32_t count);

/* 1 or -1 if a ring is convex, and turns left or right at every vertex. */
INTERNAL int ring_convex_turn(const Vec *ring, uint32_t size);

/* 1 or -1 if a ring goes once round the mean of its vertices, always leftward or rightward. Such a
 * ring is simple. */
INTERNAL int ring_star_turn(const Vec *ring, uint32_t size);

/* The sign of u x v, or 0 if plain doubles leave it in doubt. */
ALWAYS_INLINE int evident_turn(Span u, Span v) {
  Rough turn = rough_cross(NULL, u, v);
  return (turn.value > rough_bound(turn)) - (turn.value < -rough_bound(turn));
}

#endif
