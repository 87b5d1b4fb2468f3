/* The Voronoi diagram of some points, its *sites*, as the dual of their Delaunay triangulation: a
 * site's cell has a corner at the circumcentre of each triangle round it.
 *
 * Four more sites, too far off to own any of the area, close all the cells. So one site, or a line
 * of them, is no special case. Each corner is rounded once, for all the cells that have it. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_VORONOI_H
#define GEOM2D_POLYGON_TRIANGULATE_VORONOI_H

#include "../../primitive/rings.h"

/* Adds a ring for each site, in order. They are a subdivision (subdivision.h) that covers a box,
 * within which each is its site's cell. A site that repeats an earlier one has an empty ring, and
 * so may one whose cell misses the box. Returns false if a corner could overflow. */
INTERNAL bool voronoi_cells(Rings *cells, const Vec *sites, uint32_t count, Box box);

#endif
