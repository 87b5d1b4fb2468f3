/* The point where two lines cross, with each coordinate correctly rounded. A fast path in
 * double-double arithmetic nearly always finds it; the fine and wide stages (staged.h) find
 * the rest. */
#ifndef GEOM2D_EXACT_CROSSING_H
#define GEOM2D_EXACT_CROSSING_H

#include "staged.h"

#define CROSSING_ERROR_BOUND 0x1p-96

/* Rounds one coordinate of start + t * along, where t may be off by `error_bound`. Returns whether
 * both ends of that interval round to the same double, which is then the correct one. */
ALWAYS_INLINE bool round_coordinate(double start, Fine along, Fine t, double error_bound,
                                    double *rounded) {
  Fine x = fine_add(fine_of(start), fine_mul(along, t));
  error_bound = error_bound * fabs(along.high) + (0x1p-51 * fabs(x.low) + 0x1p-1000);
  *rounded = x.high + (x.low + error_bound);
  return *rounded == x.high + (x.low - error_bound);
}

/* The quick way, which fails on ties, on zeros, and for lines that are all but parallel. It is
 * stage two's arithmetic with one bound worked out beforehand, so the running errors compile away.
 * Bits 0 and 1 of the result tell whether x and y were found.
 *
 * Let u = 2^-53, t = n / d, and S = (size(n) + |t| * size(d)) / |d| in stage one's sizes. The
 * corrections of n and d are at most 4u times their size, and are off by under 32u^2 times it. So
 * t's correction is at most 5uS, t is off by under 64u^2 * S, and multiplying it by a coordinate of
 * the direction adds under 32u^2 * S for each unit of that. CROSSING_ERROR_BOUND is 1024u^2. The
 * last sum rounds its correction twice, and the small constants cover underflow. */
ALWAYS_INLINE unsigned crossing_by_step(Line p, Line q, Vec *at) {
  Span e = span(p.through, q.through);
  Fine n = fine_cross(NULL, e, q.along), d = fine_cross(NULL, p.along, q.along);
  double n_size = rough_cross(NULL, e, q.along).size,
         d_size = rough_cross(NULL, p.along, q.along).size;
  double inverse = 1 / fine_value(d), first = n.high / d.high;
  Fine t = {first, fine_value(fine_remainder(n, d, first)) * inverse, 0};
  double error_bound =
      CROSSING_ERROR_BOUND * ((n_size + fabs(first) * d_size) * fabs(inverse) + 0x1p-500);
  FinePair along = fine_pair(NULL, p.along);
  if (!(d_size * fabs(inverse) < 0x1p48 && d_size < 0x1p400)) return 0;
  return round_coordinate(p.through.x, along.x, t, error_bound, &at->x) +
         2u * round_coordinate(p.through.y, along.y, t, error_bound, &at->y);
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
  unsigned found = crossing_by_step(*p, *q, &quick);
  unsigned wanted = ~found & (!has_x + 2u * !has_y);
  at = vec(has_x ? at.x : quick.x, has_y ? at.y : quick.y);
  if (LIKELY(!wanted)) return at;
  Vec careful = at; /* so that only this path puts it in memory */
  crossing_by_fine(p, q, wanted, &careful);
  return careful;
}

#endif
