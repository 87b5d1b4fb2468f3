/* Linear referencing: the place that is some distance along a line or round a ring. */
#ifndef GEOM2D_SHAPE_ALONG_H
#define GEOM2D_SHAPE_ALONG_H

#include "shape.h"

typedef struct {
  Vec point;
  Vec direction; /* a unit vector, or 0, 0 on a line or ring that has no length */
} Station;

/* For a segment, a polyline, or a polygon's first ring, and a finite distance. It stops at the ends
 * of a line, and goes round a ring either way. A vertex has the direction of the edge that leaves
 * it, and a line's end that of the edge that arrives. */
INTERNAL Station shape_along(const Shape *s, double distance);

#endif
