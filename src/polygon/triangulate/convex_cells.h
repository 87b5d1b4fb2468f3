/* Convex cells that tile the inside of a triangulation, by Hertel and Mehlhorn's method: an edge
 * goes if the cell that this leaves is convex. Each edge that stays is then needed by a reflex
 * corner, and a corner needs two at the most. Long edges go first, which leaves fat cells. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_CONVEX_CELLS_H
#define GEOM2D_POLYGON_TRIANGULATE_CONVEX_CELLS_H

#include "triangulation.h"

/* Each cell is a loop of the triangulation's half-edges, which turns left or goes straight on. */
typedef struct {
  List edges; /* of uint32_t: the half-edges, cell after cell */
  List ends;  /* of uint32_t: for each cell, the index after its last half-edge */
} ConvexCells;

/* Opens `cells` and fills it. */
INTERNAL void convex_cells_merge(ConvexCells *cells, const Triangulation *t);

INLINE void convex_cells_close(ConvexCells *cells) {
  list_close(&cells->ends);
  list_close(&cells->edges);
}

/* Adds the cells of any solid as rings, without the vertices at which they go straight on. The
 * solid's bounds must be finite. Returns false as triangulate_solid does. */
INTERNAL bool solid_decompose(Rings *out, const Shape *solid);

#endif
