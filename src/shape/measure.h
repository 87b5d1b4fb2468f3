/* A polygon's area and centroid, by the even-odd rule.
 *
 * If no edges cross, they are exact sums over its boundary. Otherwise they are sums over the
 * trapezoids of its arrangement, in which no term is negative and so nothing cancels. */
#ifndef GEOM2D_SHAPE_MEASURE_H
#define GEOM2D_SHAPE_MEASURE_H

#include "edge_walk.h"

INTERNAL double polygon_area(const Shape *polygon, Scratch *scratch);

/* With no area, the centre of the bounds. */
INTERNAL Vec polygon_centroid(const Shape *polygon, Scratch *scratch);

#endif
