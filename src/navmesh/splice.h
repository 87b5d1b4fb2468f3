/* Joins the walls of a mesh outside a box, the *window*, to those of a new free space inside it.
 *
 * Nothing has changed near the window's edge, so the old and the new walls cross it at the same
 * places, up to rounding. Each wall that does keeps its old outer end and takes its new inner one.
 * So no vertex is ever made on the window, and no rounding adds up over many updates. */
#ifndef GEOM2D_NAVMESH_SPLICE_H
#define GEOM2D_NAVMESH_SPLICE_H

#include "division.h"

/* Fills `cavity`, an empty list of uint32_t, with the cells that touch a window, which it gives the
 * mesh's latest mark. Fills an empty border with that of the cells that are to replace them.
 * Returns false if the walls do not match, or if a vertex is too near the window's edge, or too far
 * from it, to tell. */
INTERNAL bool splice_walls(Border *border, List *cavity, Mesh *mesh, RingsView space, Box window);

INLINE bool is_in_cavity(const Mesh *mesh, uint32_t cell) {
  return mesh->cells[cell].mark == mesh->marks;
}

#endif
