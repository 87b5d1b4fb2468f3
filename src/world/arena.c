#include "arena.h"

/* Rounds a count of bytes up to a cell's, and returns which of the sizes that is. */
static size_t round_to_cell(size_t *bytes) {
  size_t units = (*bytes + ARENA_UNIT - 1) / ARENA_UNIT, doublings = 0;
  for (; units > 16; doublings++) units = (units + 1) / 2;
  *bytes = (units << doublings) * ARENA_UNIT;
  ASSERT(8 * doublings + units < ARENA_SIZES);
  return 8 * doublings + units;
}

INTERNAL size_t arena_cell_bytes(size_t bytes) {
  round_to_cell(&bytes);
  return bytes;
}

INTERNAL void arena_extend(Arena *a, void *block, size_t bytes) {
  ASSERT(bytes > sizeof(ArenaSlab));
  ArenaSlab *slab = block, **link = a->current ? &a->current->next : &a->first;
  *slab = (ArenaSlab){*link, bytes};
  *link = slab;
  a->bytes += bytes;
}

INTERNAL void arena_clear(Arena *a) { *a = (Arena){.first = a->first, .bytes = a->bytes}; }

INLINE ArenaSlab *next_slab(const Arena *a) { return a->current ? a->current->next : a->first; }

INTERNAL bool arena_can_take(const Arena *a, size_t bytes) {
  size_t size = round_to_cell(&bytes);
  return a->free_cells[size] || bytes <= a->uncut || bytes <= arena_slab_room(next_slab(a));
}

/* A free cell starts with the address of the next. */
INTERNAL void *arena_take(Arena *a, size_t bytes) {
  ASSERT(arena_can_take(a, bytes));
  void **first = &a->free_cells[round_to_cell(&bytes)], *cell = *first;
  a->live += bytes;
  if (cell) {
    memcpy(first, cell, sizeof *first);
    return cell;
  }
  if (!a->current || bytes > a->uncut) {
    a->current = next_slab(a);
    a->uncut = a->current->bytes - sizeof(ArenaSlab);
  }
  a->uncut -= bytes;
  return (char *)a->current + (a->current->bytes - a->uncut - bytes);
}

INTERNAL void arena_give_back(Arena *a, void *cell, size_t bytes) {
  void **first = &a->free_cells[round_to_cell(&bytes)];
  a->live -= bytes;
  memcpy(cell, first, sizeof *first);
  *first = cell;
}
