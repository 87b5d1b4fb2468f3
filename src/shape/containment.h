/* Whether a polygon contains a filled shape, by one plane sweep of both.
 *
 * Walking the edges (edge_walk.h) is quicker, except that it casts a ray from each ring, and each
 * ray may cross all the other rings. */
#ifndef GEOM2D_SHAPE_CONTAINMENT_H
#define GEOM2D_SHAPE_CONTAINMENT_H

#include "shape.h"

/* Whether `a` and `b` are both filled, and so many rings lie within b's bounds that a
 * sweep pays. */
INTERNAL bool containment_needs_plane_sweep(const Shape *a, const Shape *b);

/* For a polygon `a`, and a filled `b` with no radius. */
INTERNAL bool contains_by_plane_sweep(const Shape *a, const Shape *b, Scratch *scratch);

#endif
