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

INTERNAL void arena_open(Arena *a, void *memory, size_t bytes) {
  *a = (Arena){.base = memory, .bytes = bytes};
}

INTERNAL bool arena_can_take(const Arena *a, size_t bytes) {
  size_t size = round_to_cell(&bytes);
  return a->free_cells[size] || bytes <= a->bytes - a->cut;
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
  a->cut += bytes;
  return a->base + a->cut - bytes;
}

INTERNAL void arena_give_back(Arena *a, void *cell, size_t bytes) {
  void **first = &a->free_cells[round_to_cell(&bytes)];
  a->live -= bytes;
  memcpy(cell, first, sizeof *first);
  *first = cell;
}
