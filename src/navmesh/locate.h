/* Finding a point's place on a navigation mesh. A cell includes its outline. */
#ifndef GEOM2D_NAVMESH_LOCATE_H
#define GEOM2D_NAVMESH_LOCATE_H

#include "navmesh.h"

INTERNAL bool cell_holds(const Navmesh *mesh, const MeshCell *cell, Vec p);

/* Returns whether a point is on the mesh. If there is a list of uint32_t, it adds every cell that
 * holds the point. */
INTERNAL bool navmesh_locate(const Navmesh *mesh, Vec p, List *cells);

/* Returns a point that is on two walls, or on the same one twice, moved off them by the mesh's
 * slack. A disc there touches the obstacles and no more, so it does not catch on their corners. */
INTERNAL Vec restore_clearance(const Navmesh *mesh, Vec p, uint32_t wall, uint32_t other_wall);

/* The point of the mesh that is closest to `p`. That is `p` itself, or a point of a wall with its
 * clearance restored, rounded so that it is on the mesh. The mesh must have a cell. */
INTERNAL Vec navmesh_nearest(const Navmesh *mesh, Vec p);

#endif
