/* The outline of the solid cells of a grid, by following their borders. */
#ifndef GEOM2D_POLYGON_TILES_H
#define GEOM2D_POLYGON_TILES_H

#include "../primitive/rings.h"

typedef struct {
  const bool *solid; /* for each cell, row by row; there are from 1 to MAX_COUNT */
  uint32_t columns, rows;
  Vec cell_size; /* positive; if it is huge, a vertex may overflow to infinity */
} TileGrid;

/* Fills `out`, which must be open and empty, with valid rings (see overlay.h). Returns false if
 * they would have more than MAX_COUNT vertices. */
INTERNAL bool tiles_outline(Rings *out, const TileGrid *grid);

#endif
