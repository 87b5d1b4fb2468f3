/* Quick tests on one *ring*, which is a closed loop of vertices. They are filters in plain doubles:
 * each answers 0 if it cannot be sure, and the caller then takes a slower way. */
#ifndef GEOM2D_PRIMITIVE_RING_H
#define GEOM2D_PRIMITIVE_RING_H

#include "../base/doubles.h"
#include "../exact/staged.h"

/* Of one vertex or more. */
INTERNAL Box vertices_bounds(const Vec *vertices, uint32_t count);

/* Quantises a coordinate between two bounds to a whole number. It is monotone, however it rounds
 * or overflows. */
typedef struct {
  double low, scale, last;
} Buckets;

INLINE Buckets buckets_across(double low, double high, unsigned bits) {
  double places = (double)(UINT64_C(1) << bits);
  return (Buckets){low, places / greater(high - low, 0x1p-900), places - 1};
}

/* Infinity times 0 is NaN, which reads as 0, as all else then does. */
INLINE uint32_t bucket_of(Buckets r, double x) {
  return (uint32_t)lesser(greater((x - r.low) * r.scale, 0), r.last);
}

/* The index of the vertex that vec_compare puts first. */
INTERNAL uint32_t ring_least_vertex(const Vec *ring, uint32_t size);

/* Copies a ring without the vertices that repeat, and those in the middle of a straight edge, and
 * returns how many are left. With `only_in`, the latter stay unless they are in that box. It sets
 * `repeats` if there are any. This one is exact. */
INTERNAL uint32_t ring_copy_turns(Vec *to, const Vec *ring, uint32_t size, const Box *only_in,
                                  bool *repeats);

/* 1 or -1 if a ring is convex, and turns left or right at every vertex. If it turns left, the first
 * of these also finds its ring_least_vertex. */
INTERNAL int ring_convex_turn_from(const Vec *ring, uint32_t size, uint32_t *leftmost);
INLINE int ring_convex_turn(const Vec *ring, uint32_t size) {
  uint32_t leftmost;
  return ring_convex_turn_from(ring, size, &leftmost);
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

#endif
