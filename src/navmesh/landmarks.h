/* The ALT heuristic (Goldberg and Harrelson). *Landmarks* are a few corners whose true distance to
 * every other is known. By the triangle inequality, a corner is at least as far from the goal as
 * their distances from any landmark differ. In a maze that far outdoes the straight line.
 *
 * New obstacles only make paths longer, so the bound holds for as long as every obstacle that it
 * was measured among is still there. A mesh keeps the pieces of those, and an update counts which
 * are missing. While any is, the landmarks are not used. An update never measures them again. */
#ifndef GEOM2D_NAVMESH_LANDMARKS_H
#define GEOM2D_NAVMESH_LANDMARKS_H

#include "free_space.h"
#include "mesh.h"

/* Gives landmarks to a new mesh that is otherwise finished, if they would repay their cost. They
 * are in scratch memory. */
INTERNAL void place_landmarks(Mesh *mesh, const MeshLevel *level, Scratch *scratch);

/* Fills a list of uint32_t with the mesh's pieces in a box that have gone from a level or come
 * back. The level's zone covers the box. */
INTERNAL void list_changed_pieces(List *changed, const Landmarks *l, const MeshLevel *level,
                                  Box box);
INTERNAL void note_changed_pieces(Landmarks *l, const List *changed);

/* Gives the vertices of some new cells the rows of those of the old ones that are at the same
 * points. `rows` is by new vertex, and the old cells are a list of uint32_t. */
INTERNAL void inherit_rows(uint32_t *rows, const List *vertices, const Mesh *mesh, const List *old);

/* Takes its row from each vertex of a new cell that is no corner. Where obstacles touch, that may
 * be the row of the corner on their far side. */
INTERNAL void keep_rows_of_corners(Mesh *mesh, uint32_t cell);

#endif
