/* The shortest path at any angle on a navigation mesh: Polyanya (Cui, Harabor and Grastien), with
 * exact predicates.
 *
 * It is an A* search. A node is an interval of a portal, and a *root* from which all of that can be
 * seen: the start, or the corner at which the path last bent (search_node.h). Expanding a node
 * projects its interval across the next cell, onto that cell's other portals. Each corner that
 * comes into view becomes the root of the nodes that cover what it hides.
 *
 * What is in view is decided exactly, and only lengths are rounded. A search only reads the mesh,
 * so any number of threads may search one at once. */
#ifndef GEOM2D_NAVMESH_PATH_SEARCH_H
#define GEOM2D_NAVMESH_PATH_SEARCH_H

#include "navmesh.h"

/* Adds the path to `path`, an empty list of Vec: its two ends, and between them the corners at
 * which it bends. Returns false if there is none. It works in the list's scratch memory. */
INTERNAL bool navmesh_path(const Navmesh *mesh, Vec start, Vec goal, List *path);

/* The same search with no goal. Sets distances[corner], for every corner, to the length of the
 * shortest path from `start` times the mesh's scale, or to infinity if there is none. Returns
 * false, having set nothing, if that takes `max_steps` expansions or more. */
INTERNAL bool navmesh_distances(const Navmesh *mesh, Vec start, size_t max_steps, double *distances,
                                Scratch *scratch);

#endif
