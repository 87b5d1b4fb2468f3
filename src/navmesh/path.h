/* The shortest path between two points of a mesh. */
#ifndef GEOM2D_NAVMESH_PATH_H
#define GEOM2D_NAVMESH_PATH_H

#include "mesh.h"

/* Adds the path to `path`, an empty list of Vec: its two ends, and between them the points at which
 * it bends. Returns false if there is none. It works in the list's scratch memory. */
INTERNAL bool mesh_path(const Mesh *mesh, Vec start, Vec goal, List *path);

#endif
