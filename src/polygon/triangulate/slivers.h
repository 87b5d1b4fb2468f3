/* Saves the area of *slivers*: convex cells that are too thin, and would be left out.
 *
 * Both ways are local searches. They look at a sliver together with each neighbour in turn, make
 * the change that saves the most, and then look again at the cells round it. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_SLIVERS_H
#define GEOM2D_POLYGON_TRIANGULATE_SLIVERS_H

#include "cell_merging.h"
#include "convex_piece.h"

/* Cuts the two along other diagonals, into up to three convex cells. This moves the triangulation's
 * edges, so that only the cells make sense afterwards. */
INTERNAL void recut_slivers(CellMerging *m, PieceLimits limits);

/* Merges the two into one cell that need not be convex, if trim_to_convex then keeps more. */
INTERNAL void absorb_slivers(CellMerging *m, PieceLimits limits);

#endif
