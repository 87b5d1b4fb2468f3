/* Tests on one *ring*, which is a closed loop of vertices. Those that ask how it turns are filters
 * in plain doubles: each answers 0 if it cannot be sure, and the caller then takes a slower way. */
#ifndef GEOM2D_PRIMITIVE_RING_H
#define GEOM2D_PRIMITIVE_RING_H

#include "../base/doubles.h"
#include "../exact/staged.h"

/* Of one vertex or more. */
INTERNAL Box vertices_bounds(const Vec *vertices, uint32_t count);

INLINE uint32_t next_around(uint32_t i, uint32_t count) { return i + 1 < count ? i + 1 : 0; }

/* The index of the vertex that vec_compare puts first. */
INTERNAL uint32_t ring_least_vertex(const Vec *ring, uint32_t size);

/* The same, given its x. */
INLINE uint32_t ring_lowest_at(const Vec *ring, uint32_t size, double least_x) {
  uint32_t least = 0;
  while (ring[least].x != least_x) least++;
  for (uint32_t i = least + 1; i < size; i++)
    if (ring[i].x <= least_x && ring[i].y < ring[least].y) least = i;
  return least;
}

/* Of three points on one line: whether the way through them goes straight on, and not back. */
INLINE bool keeps_heading(Vec before, Vec at, Vec after) {
  return vec_compare(before, at) == vec_compare(at, after);
}

/* Copies a ring without the vertices that repeat, and those in the middle of a straight edge, and
 * returns how many are left. With `only_in`, the latter stay unless they are in that box. It sets
 * `repeats` if there are any. */
INTERNAL uint32_t ring_copy_turns(Vec *to, const Vec *ring, uint32_t size, const Box *only_in,
                                  bool *repeats);

/* How a ring plainly bends: one way at every vertex, so that it is convex, or else both ways. */
typedef enum { BENDS_RIGHT = -1, BENDS_UNCLEAR, BENDS_LEFT, BENDS_BOTH_WAYS } Bends;

/* A bend is plain if the cross product of its edges exceeds `clearance` times their lengths in x
 * and y together. That must cover its error, and its square must not underflow. No product may
 * overflow. */
INTERNAL Bends ring_bends(const Vec *ring, uint32_t size, double clearance);

/* 1 or -1 if a ring is convex, and turns left or right at every vertex. If it turns left, the first
 * of these also finds its ring_least_vertex. */
INTERNAL int ring_convex_turn_from(const Vec *ring, uint32_t size, uint32_t *least);
INLINE int ring_convex_turn(const Vec *ring, uint32_t size) {
  uint32_t least;
  return ring_convex_turn_from(ring, size, &least);
}

/* The sign of u x v, or 0 if it is within the error bound of plain doubles. */
ALWAYS_INLINE int filtered_turn(Span u, Span v) {
  Rough turn = rough_cross(NULL, u, v);
  return (turn.value > rough_bound(turn)) - (turn.value < -rough_bound(turn));
}

/* rough_cross, of two differences that have been rounded already. */
ALWAYS_INLINE Rough rough_turn_of(Doubles u, Doubles v) {
  Doubles terms = doubles_mul(u, doubles_swapped(v));
  return (Rough){lane_of(terms, 0) - lane_of(terms, 1), sum_of_lanes(doubles_abs(terms)) + 0x1p-499,
                 4};
}

/* 1 or -1 if a ring goes once round the mean of its vertices, always the same way; else 0. */
INTERNAL int ring_star_turn(const Vec *ring, uint32_t size);

/* Whether a convex ring that turns left at each vertex fits between two parallel lines that are
 * less than a width apart. It is exact. */
INTERNAL bool ring_is_thin(const Vec *corners, uint32_t count, double width);

/* Twice the area of a triangle and of a ring, in plain doubles, after they are multiplied by a
 * unit. It is negative if they run clockwise. */
INLINE double triangle_twice_area(Vec a, Vec b, Vec c, double unit) {
  a = vec_times(a, unit);
  return vec_cross(vec_sub(vec_times(b, unit), a), vec_sub(vec_times(c, unit), a));
}

INTERNAL double ring_twice_area(const Vec *corners, uint32_t count, double unit);

#endif
