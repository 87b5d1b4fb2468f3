/* Whether two shapes are equal: of one kind, with the same numbers or the same corners in order. */
#ifndef GEOM2D_SHAPE_EQUALITY_H
#define GEOM2D_SHAPE_EQUALITY_H

#include "shape.h"

INTERNAL bool shapes_equal(const Shape *a, const Shape *b);

#endif
