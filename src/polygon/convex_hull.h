/* The convex hull of any points, by Andrew's monotone chain. */
#ifndef GEOM2D_POLYGON_CONVEX_HULL_H
#define GEOM2D_POLYGON_CONVEX_HULL_H

#include "../base/scratch.h"
#include "../base/vec.h"

/* Fills `corners`, an empty list of Vec, with the hull of at least one finite point. They turn
 * strictly left, from the least point on. Points on one line give its two ends, or one point. */
INTERNAL void convex_hull(List *corners, const Vec *points, size_t count);

/* Whether a point is in a hull or on its border, in logarithmic time. */
INTERNAL bool convex_hull_holds(const List *corners, Vec point);

#endif
