/* The shortest path at any angle on a navigation mesh: Polyanya (Cui, Harabor and Grastien), with
 * exact predicates.
 *
 * It is an A* search over *cones*. A cone is what the start or a corner, its *root*, can see
 * through a portal. It is pushed across the next cell, and split among that cell's portals. Each
 * corner that it grazes becomes the root of a cone that covers the shadow behind that corner.
 *
 * A cone's edges are lines through two vertices, never computed points, so what is in view is
 * decided exactly. Only lengths are rounded. */
#ifndef GEOM2D_NAVMESH_PATH_SEARCH_H
#define GEOM2D_NAVMESH_PATH_SEARCH_H

#include "navmesh.h"

/* Adds the path to `path`, an empty list of Vec: its two ends, and between them the corners at
 * which it bends. Returns false if there is none. It changes only the mesh's room for searching. */
INTERNAL bool navmesh_path(Navmesh *mesh, Vec start, Vec goal, List *path);

/* Labels every corner that can be reached from a point with its distance. Returns false, having
 * given up, if that takes more than `effort` steps. */
INTERNAL bool navmesh_flood(Navmesh *mesh, Vec start, size_t effort, Scratch *scratch);

#endif
