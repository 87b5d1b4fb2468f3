/* The sine and cosine. The C library's differ between platforms, so these are worked out with
 * integers and correctly rounded operations alone. */
#ifndef GEOM2D_SHAPE_ANGLE_H
#define GEOM2D_SHAPE_ANGLE_H

#include "../base/vec.h"

/* The double nearest to pi / 2. */
#define QUARTER_TURN 0x1.921fb54442d18p0

/* The cosine and the sine of a finite angle, each to within one unit in the last place. */
INTERNAL Vec unit_at_angle(double angle);

/* A vector that is turned by the angle of `factor`, and scaled by its length: their product, as
 * complex numbers. */
INLINE Vec vec_turned(Vec v, Vec factor) {
  return vec_step(vec_times(v, factor.x), vec_left(v), factor.y);
}

#endif
