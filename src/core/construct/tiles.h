/* The outline of the solid cells of a grid, by following their borders. */
#ifndef GEOM2D_CONSTRUCT_TILES_H
#define GEOM2D_CONSTRUCT_TILES_H

#include "../shape/rings.h"

/* A byte for each cell, with a frame of empty cells round them. */
typedef struct {
  uint32_t columns, rows;
  List cells;
} TileGrid;

enum { SOLID_CELL = 1 };

/* Opens a grid of empty cells. There may be up to MAX_COUNT, in at least one column. */
INTERNAL void tile_grid_open(TileGrid *grid, uint32_t columns, uint32_t rows, Scratch *scratch);

INLINE void tile_grid_close(TileGrid *grid) { list_close(&grid->cells); }

/* A row's cells, each to be set to 0 or SOLID_CELL. */
INLINE uint8_t *tile_grid_row(const TileGrid *grid, uint32_t row) {
  return (uint8_t *)grid->cells.items + ((size_t)row + 1) * (grid->columns + 2) + 1;
}

/* Fills `out` with valid rings (see overlay.h), and leaves marks in the cells. A cell's size must
 * be positive, and the grid's finite. Returns false if there are more than MAX_COUNT corners. */
INTERNAL bool tile_grid_outline(Rings *out, TileGrid *grid, Vec cell_size);

#endif
