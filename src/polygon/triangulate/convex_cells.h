/* Convex cells that tile the inside of a triangulation, by Hertel and Mehlhorn's method: an edge
 * goes if the cell that this leaves is convex. Each edge that stays is then needed by a reflex
 * corner, and a corner needs two at the most. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_CONVEX_CELLS_H
#define GEOM2D_POLYGON_TRIANGULATE_CONVEX_CELLS_H

#include "convex_piece.h"
#include "triangulation.h"

/* Adds the cells of any solid as rings, without the vertices at which they go straight on. Those
 * that are too thin are left out, where they cannot be saved (slivers.h). The solid's bounds must
 * be finite. Returns false as triangulate_solid does. */
INTERNAL bool solid_decompose(Rings *out, const Shape *solid, PieceLimits limits);

#endif
