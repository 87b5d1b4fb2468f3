/* The length, area and centroid of any shape that has them. */
#ifndef GEOM2D_SHAPE_SIZE_H
#define GEOM2D_SHAPE_SIZE_H

#include "shape.h"

/* The length of a bounded shape's pieces or, if it is a solid, its perimeter. */
INTERNAL double shape_length(const Shape *s);

/* These two are for solids. With no area, the centroid is the centre of the bounds. */
INTERNAL double shape_area(const Shape *s, Scratch *scratch);
INTERNAL Vec shape_centroid(const Shape *s, Scratch *scratch);

#endif
