/* The in-circle test: whether a point is inside the circle through a triangle's vertices. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_CIRCUMCIRCLE_H
#define GEOM2D_POLYGON_TRIANGULATE_CIRCUMCIRCLE_H

#include "../../base/doubles.h"
#include "../../exact/rough.h"

/* in_circle.inc in plain doubles, with c and d side by side in two lanes. */
typedef struct {
  double inside, error_bound;
  double turn, turn_error_bound; /* of a, b and d */
} CircleFilter;

/* Let u be the unit roundoff, and m a lane's |cross| + |dot|, which is at least the product of its
 * two lengths. Its cross and its dot are each off by 4um at the most. So the result is off by 10u
 * times the product of the two m, its own roundings included. The small constant covers underflow.
 * If the result can overflow then that product does, and so the bound. */
#define IN_CIRCLE_ERROR_BOUND (12 * ROUGH_UNIT_ROUNDOFF)

ALWAYS_INLINE CircleFilter circle_filter(const Vec *a, const Vec *b, const Vec *c, const Vec *d) {
  Doubles x = doubles(d->x, c->x), y = doubles(d->y, c->y);
  Doubles ax = doubles_sub(doubles_splat(a->x), x), ay = doubles_sub(doubles_splat(a->y), y);
  Doubles bx = doubles_sub(doubles_splat(b->x), x), by = doubles_sub(doubles_splat(b->y), y);
  Doubles cross = doubles_sub(doubles_mul(ax, by), doubles_mul(ay, bx));
  Doubles dot = doubles_add(doubles_mul(ax, bx), doubles_mul(ay, by));
  Doubles m =
      doubles_add(doubles_add(doubles_abs(cross), doubles_splat(0x1p-500)), doubles_abs(dot));
  return (CircleFilter){doubles_cross(cross, dot),
                        lane_of(m, 0) * lane_of(m, 1) * IN_CIRCLE_ERROR_BOUND, lane_of(cross, 0),
                        lane_of(m, 0) * IN_CIRCLE_ERROR_BOUND};
}

/* Whether d is inside the circle through a, b and c, which turn left. It is exact, and is for when
 * the filter cannot tell. */
INTERNAL bool circumcircle_holds_exactly(const Vec *a, const Vec *b, const Vec *c, const Vec *d);

/* The same behind the filter. */
INLINE bool circumcircle_holds(const Vec *a, const Vec *b, const Vec *c, const Vec *d) {
  CircleFilter f = circle_filter(a, b, c, d);
  return LIKELY(fabs(f.inside) > f.error_bound) ? f.inside > 0
                                                : circumcircle_holds_exactly(a, b, c, d);
}

#endif
