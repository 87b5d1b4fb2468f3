/* The length, area and centroid of any shape that has them. */
#ifndef GEOM2D_SHAPE_SIZE_H
#define GEOM2D_SHAPE_SIZE_H

#include "shape.h"

/* A compensated sum, so that millions of edges lose no more than one does. */
typedef struct {
  double sum, lost;
} LengthSum;

INLINE LengthSum length_sum_add(LengthSum to, double length) {
  Fine step = exact_sum(to.sum, length);
  return (LengthSum){step.high, to.lost + step.low};
}

INLINE double length_sum_value(LengthSum length) { return length.sum + length.lost; }

/* The length of a bounded shape's pieces or, if it is a solid, its perimeter. */
INTERNAL double shape_length(const Shape *s);

/* These two are for solids. With no area, the centroid is the centre of the bounds. */
INTERNAL double shape_area(const Shape *s, Scratch *scratch);
INTERNAL Vec shape_centroid(const Shape *s, Scratch *scratch);

#endif
