/* Finding a point's place on a mesh. A cell includes its outline. */
#ifndef GEOM2D_NAVMESH_LOCATE_H
#define GEOM2D_NAVMESH_LOCATE_H

#include "mesh.h"

/* Where a point is in a cell: the nearest vertices that are not to its left, and not to its right.
 * They are the same if it is at one. */
typedef struct {
  const CellVertex *right, *left;
  uint32_t cell;
} CellPlace;

INTERNAL bool cell_holds(const Mesh *mesh, uint32_t cell, Vec p);

/* Fills an empty list of CellPlace with those of every cell that holds a point, and returns whether
 * there are any. */
INTERNAL bool mesh_locate(const Mesh *mesh, Vec p, List *places);

/* Keeps those of some places that are in the region of one of the others. */
INTERNAL void keep_connected(const Mesh *mesh, List *places, const List *others);

/* Returns where a path bends round a corner: off its walls by the mesh's slack. A body there
 * touches the obstacle and no more, so it does not catch on it. */
INTERNAL Vec corner_waypoint(const Mesh *mesh, const CellVertex *corner);

/* Moves a point to the closest one of the mesh, and fills an empty list with its places. Unless
 * `from` is NULL, only the regions of those places count. A point that is on the mesh stays where
 * it is. Any other goes to a wall and the slack beyond, and is rounded so that it is on the mesh.
 * Returns false if the mesh is empty. */
INTERNAL bool put_on_mesh(const Mesh *mesh, Vec *p, const List *from, List *places);

#endif
