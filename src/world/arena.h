/* The memory for a world's outlines: a chain of blocks, called slabs, which are cut into cells. It
 * grows by a slab at a time, so growing moves nothing. A cell that is given back waits in a free
 * list for another outline of about its size, so items can come and go for ever. */
#ifndef GEOM2D_WORLD_ARENA_H
#define GEOM2D_WORLD_ARENA_H

#include "../base/platform.h"

/* Cells are whole units long, in 8 sizes to each doubling. The largest outline takes under 2^27. */
enum { ARENA_UNIT = 64, ARENA_SIZES = 8 * 26 };

/* What stands in front of a slab's cells. */
typedef struct ArenaSlab {
  struct ArenaSlab *next;
  size_t bytes; /* this included */
} ArenaSlab;

typedef struct {
  ArenaSlab *first, *current; /* no cell has been cut from the slabs after `current` */
  size_t uncut;               /* how many bytes are left at the end of that one */
  size_t bytes;               /* of all the slabs */
  size_t live;                /* how many of those are in cells that are in use */
  void *free_cells[ARENA_SIZES];
} Arena;

/* The size of the cell that would hold this many bytes. */
INTERNAL size_t arena_cell_bytes(size_t bytes);

/* How many bytes of cells a slab can hold. It may be NULL. */
INLINE size_t arena_slab_room(const ArenaSlab *slab) {
  return slab ? slab->bytes - sizeof *slab : 0;
}

/* Makes a block of memory the next slab to be cut. An arena of zeros is an empty one. */
INTERNAL void arena_extend(Arena *a, void *block, size_t bytes);

/* Starts afresh in the same slabs, with no cell in use. */
INTERNAL void arena_clear(Arena *a);

INTERNAL bool arena_can_take(const Arena *a, size_t bytes);

/* Needs arena_can_take. */
INTERNAL void *arena_take(Arena *a, size_t bytes);
INTERNAL void arena_give_back(Arena *a, void *cell, size_t bytes);

#endif
