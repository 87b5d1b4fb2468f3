/* Clips the cells of a subdivision to an area, so that they still fit each other exactly.
 *
 * In a *subdivision*, each cell is a ring that turns left, and its neighbour has the same edge the
 * other way. A cell is convex but for rounding, which may have tangled it or left it no area.
 *
 * Each cell at the area's outline is intersected with the area. Both cells of an edge get the same
 * crossing, as that is correctly rounded. But they would differ over a vertex that is within a
 * rounding of an edge. If there is one, all are first *noded*: edges that cross are
 * bent to meet at a vertex, until none cross. Then the intersections round nothing. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_SUBDIVISION_H
#define GEOM2D_POLYGON_TRIANGULATE_SUBDIVISION_H

#include "../../primitive/rings.h"

/* A few dozen roundings of coordinates of some size. */
#define SNAP_SHARE 0x1p-48
INLINE double snap_distance(double size) { return SNAP_SHARE * (size + 2 * DBL_MIN); }

/* Adds to `out` the valid rings of each cell's part of an area, whose rings are valid. For each
 * cell it adds to `cell_ends`, a list of uint32_t, the number of rings up to its end. It uses up
 * `cells`. Returns false if there would be more than MAX_COUNT vertices in a cell. */
INTERNAL bool subdivision_clip(Rings *out, List *cell_ends, Rings *cells, const Rings *area);

#endif
