/* Keeps the regions of a mesh right through an update.
 *
 * Whether two cells are still joined is settled by a *race*: a flood from each, a cell at a time in
 * turn, until they meet or one runs dry (Even and Shiloach). So the cost goes by the way round the
 * change, or by the smaller of the two parts, and only that part gets a new region. */
#ifndef GEOM2D_NAVMESH_REGIONS_H
#define GEOM2D_NAVMESH_REGIONS_H

#include "mesh.h"

/* How much working room mend_regions needs for some cells. */
INLINE size_t rival_slots(size_t cells) { return 2 * cells; }

/* `cells` are the new ones, which are linked. `rivals` is that working room. */
INTERNAL void mend_regions(Mesh *mesh, const uint32_t *cells, size_t count, uint32_t *rivals);

#endif
