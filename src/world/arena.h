/* The memory for a world's outlines: one block, cut into cells. A cell that is given back waits in
 * a free list for another outline of about its size, so items can come and go for ever. */
#ifndef GEOM2D_WORLD_ARENA_H
#define GEOM2D_WORLD_ARENA_H

#include "../base/platform.h"

/* Cells are whole units long, in 8 sizes to each doubling. The largest outline takes under 2^27. */
enum { ARENA_UNIT = 64, ARENA_SIZES = 8 * 26 };

typedef struct {
  char *base;
  size_t bytes;
  size_t cut;  /* how many of them have been cut into cells */
  size_t live; /* and how many are in cells that are in use */
  void *free_cells[ARENA_SIZES];
} Arena;

/* The size of the cell that would hold this many bytes. */
INTERNAL size_t arena_cell_bytes(size_t bytes);

/* Starts afresh, with no cell in use. */
INTERNAL void arena_open(Arena *a, void *memory, size_t bytes);

INTERNAL bool arena_can_take(const Arena *a, size_t bytes);

/* Needs arena_can_take. */
INTERNAL void *arena_take(Arena *a, size_t bytes);
INTERNAL void arena_give_back(Arena *a, void *cell, size_t bytes);

#endif
