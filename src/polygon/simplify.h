/* Simplifies outlines by Douglas and Peucker's algorithm, without changing their topology.
 *
 * A run of vertices is replaced by the chord between its ends if all are within the tolerance of
 * it, and if no other vertex is in the run's convex hull. Then the run can slide onto its chord
 * without passing over anything: whatever crosses the chord crossed the run, and every ring stays
 * on its own side of every other. Any other run is split in two. */
#ifndef GEOM2D_POLYGON_SIMPLIFY_H
#define GEOM2D_POLYGON_SIMPLIFY_H

#include "../primitive/rings.h"
#include "../shape/shape.h"

/* Fills `out`, which must be open and empty, with a polyline's chain or with a solid's valid rings
 * (see overlay.h), simplified. A ring that is smaller than the tolerance in every direction is
 * left out. Returns false if the solid's valid rings would take more than MAX_COUNT vertices. */
INTERNAL bool shape_simplify(Rings *out, const Shape *shape, double tolerance);

#endif
