/* Linear referencing: the place that is some distance along a line or round a ring.
 *
 * A long one has *mileposts*, which hold the running length at every MILEPOST_EDGES edges. They are
 * set when first wanted, and kept until it moves. A binary search then leaves only a few edges to
 * add up. */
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

/* Sets an outline's mileposts now, if it is long enough to have any. */
INTERNAL void shape_set_mileposts(const Shape *s);

#endif
