/* The point where two lines cross, with each coordinate correctly rounded. One step of
 * Newton's method nearly always finds it; the fine and wide stages (staged.h) find
 * the rest. */
#ifndef GEOM2D_EXACT_CROSSING_H
#define GEOM2D_EXACT_CROSSING_H

#include "../base/doubles.h"
#include "staged.h"

/* Adding 2^29 times the largest coordinate, and taking it away again, rounds all the coordinates to
 * one grid. They then have at most 25 bits, so cross products of their differences are exact. */
ALWAYS_INLINE Doubles on_grid(Doubles v, Doubles shift) {
  return doubles_sub(doubles_add(v, shift), shift);
}

/* The cross product of a line's direction, and the way from the line to a point. It is off by under
 * 4u * size + u * |value|, where u is 2^-53. */
typedef struct {
  double value, size;
} Residual;

/* For a point of the grid. What the grid takes exactly cancels, and what it leaves is small. */
ALWAYS_INLINE Residual line_residual(const Line *line, Doubles point, Doubles shift) {
  Doubles from = doubles_load(&line->along.from), to = doubles_load(&line->along.to);
  Doubles through = doubles_load(&line->through), through_high = on_grid(through, shift);
  Doubles from_high = on_grid(from, shift), to_high = on_grid(to, shift);
  Doubles along_low = doubles_sub(doubles_sub(to, to_high), doubles_sub(from, from_high));
  Doubles way = doubles_swapped(doubles_sub(point, through_high));
  Doubles exact = doubles_mul(doubles_sub(to_high, from_high), way);
  Doubles first = doubles_mul(along_low, way);
  Doubles second =
      doubles_mul(doubles_sub(to, from), doubles_swapped(doubles_sub(through_high, through)));
  Doubles rest = doubles_add(first, second);
  Doubles crosses = doubles_sub(DOUBLES_PICK(exact, rest, 0, 2), DOUBLES_PICK(exact, rest, 1, 3));
  return (Residual){sum_of_lanes(crosses),
                    sum_of_lanes(doubles_add(doubles_abs(first), doubles_abs(second)))};
}

ALWAYS_INLINE Doubles line_magnitude(const Line *line) {
  return doubles_max(doubles_max(doubles_abs(doubles_load(&line->along.from)),
                                 doubles_abs(doubles_load(&line->along.to))),
                     doubles_abs(doubles_load(&line->through)));
}

#define CROSSING_ERROR_BOUND 0x1p-48

/* The quick way, which fails on ties, on zeros, and for lines that are all but parallel. Bits 0 and
 * 1 of the result tell whether x and y were found.
 *
 * With the directions P and Q, and d = P x Q, the crossing is (r_q * P - r_p * Q) / d away from any
 * point whose residuals are r_p and r_q. Let k be d's size over |d|, which is at least 1. Then d is
 * off by under 5uk of itself, and the other roundings cost under 8u of each term. So each residual
 * counts as off by under 13u * (size + k * |value|), and CROSSING_ERROR_BOUND is 32u. The small
 * constants cover underflow. If both ends of the step's interval round alike, so does the truth. */
ALWAYS_INLINE unsigned crossing_by_step(const Line *p, const Line *q, Vec *at) {
  Doubles along_p = doubles_sub(doubles_load(&p->along.to), doubles_load(&p->along.from));
  Doubles along_q = doubles_sub(doubles_load(&q->along.to), doubles_load(&q->along.from));
  Doubles start = doubles_load(&p->through);
  double inverse = 1 / doubles_cross(along_p, along_q);
  double k = (doubles_dot(doubles_abs(along_p), doubles_swapped(doubles_abs(along_q))) + 0x1p-500) *
             fabs(inverse);
  double share = doubles_cross(doubles_sub(doubles_load(&q->through), start), along_q) * inverse;
  Doubles guess = doubles_add(start, doubles_mul(along_p, doubles_splat(share)));
  double largest = greatest_lane(
      doubles_max(doubles_max(line_magnitude(p), line_magnitude(q)), doubles_abs(guess)));
  Doubles shift = doubles_splat(0x1p29 * largest);
  guess = on_grid(guess, shift);
  Residual of_p = line_residual(p, guess, shift), of_q = line_residual(q, guess, shift);
  Doubles step = doubles_mul(doubles_sub(doubles_mul(along_p, doubles_splat(of_q.value)),
                                         doubles_mul(along_q, doubles_splat(of_p.value))),
                             doubles_splat(inverse));
  Doubles off_p = doubles_splat(of_p.size + k * fabs(of_p.value) + 0x1p-1000);
  Doubles off_q = doubles_splat(of_q.size + k * fabs(of_q.value) + 0x1p-1000);
  Doubles bound = doubles_add(doubles_mul(doubles_abs(along_p), off_q),
                              doubles_mul(doubles_abs(along_q), off_p));
  bound = doubles_add(doubles_mul(bound, doubles_splat(CROSSING_ERROR_BOUND * fabs(inverse))),
                      doubles_splat(0x1p-500));
  if (!((k < 0x1p48) & (largest < 0x1p300) & (sum_of_lanes(bound) < largest))) return 0;
  Doubles high = doubles_add(guess, doubles_add(step, bound));
  Doubles low = doubles_add(guess, doubles_sub(step, bound));
  doubles_store(at, high);
  return (lane_of(high, 0) == lane_of(low, 0)) + 2u * (lane_of(high, 1) == lane_of(low, 1));
}

/* Bits 0 and 1 of `wanted` ask for x and y. */
OUT_OF_LINE void crossing_by_wide(const Line *p, const Line *q, unsigned wanted, Vec *at) {
  Pool pool;
  pool.used = 0;
  WideCrossing c = wide_crossing(&pool, *p, *q);
  if (wanted & 1) at->x = wide_quotient(c.x, c.w);
  if (wanted & 2) at->y = wide_quotient(c.y, c.w);
}

OUT_OF_LINE void crossing_by_fine(const Line *p, const Line *q, unsigned wanted, Vec *at) {
  FineCrossing c = fine_crossing(NULL, *p, *q);
  if (wanted & 1 && fine_quotient(c.x, c.w, &at->x)) wanted -= 1;
  if (wanted & 2 && fine_quotient(c.y, c.w, &at->y)) wanted -= 2;
  if (wanted) crossing_by_wide(p, q, wanted, at);
}

/* The lines must not be parallel. One that runs along an axis gives that coordinate as it is. */
FLATTENED Vec crossing_point(const Line *p, const Line *q) {
  Vec u = span_vec(p->along), v = span_vec(q->along), quick = {0, 0};
  Vec at = vec(u.x == 0 ? p->through.x : q->through.x, u.y == 0 ? p->through.y : q->through.y);
  bool has_x = u.x == 0 || v.x == 0, has_y = u.y == 0 || v.y == 0;
  if (has_x && has_y) return at;
  unsigned found = crossing_by_step(p, q, &quick);
  unsigned wanted = ~found & (!has_x + 2u * !has_y);
  at = vec(has_x ? at.x : quick.x, has_y ? at.y : quick.y);
  if (LIKELY(!wanted)) return at;
  Vec careful = at; /* so that only this path puts it in memory */
  crossing_by_fine(p, q, wanted, &careful);
  return careful;
}

#endif
