/* The verb `distance`: branch and bound over pairs of pieces, in plain doubles, and then one
 * accurate measurement of the nearest pair. */
#ifndef GEOM2D_VERB_DISTANCE_H
#define GEOM2D_VERB_DISTANCE_H

#include "intersects.h"

typedef geom2d_ClosestPoints ClosestPoints;

/* Finds a point that two shapes share, rounded, and returns whether there is one. */
INTERNAL bool find_shared_point(const Shape *a, const Shape *b, Vec *shared);

/* The distance is 0 exactly when the shapes intersect, and then both points are one that
 * they share. */
INTERNAL ClosestPoints shapes_distance(const Shape *a, const Shape *b);

#endif
