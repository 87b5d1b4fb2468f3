/* Working memory for one call. Lists start on the stack and spill to the host's allocator. Every
 * spilled block is chained to the Scratch, so that the host can free them all before it raises. */
#ifndef GEOM2D_BASE_SCRATCH_H
#define GEOM2D_BASE_SCRATCH_H

#include "platform.h"

typedef struct Block {
  struct Block *older, *newer;
  size_t bytes;
} Block;

typedef struct Scratch {
  /* Allocates `bytes` if `block` is NULL, or else frees that block. It never returns a failure:
   * it calls scratch_clear and jumps out of the call. */
  void *(*allocate)(struct Scratch *scratch, void *block, size_t bytes);
  void *host;
  Block *newest;
} Scratch;

OUT_OF_LINE void scratch_free(Scratch *scratch, Block *block) {
  if (block->older) block->older->newer = block->newer;
  *(block->newer ? &block->newer->older : &scratch->newest) = block->older;
  scratch->allocate(scratch, block, block->bytes);
}

INLINE void scratch_clear(Scratch *scratch) {
  while (scratch->newest) scratch_free(scratch, scratch->newest);
}

/* How much of a list is on the stack. */
enum { LOCAL_WORDS = HAS_SMALL_STACK ? 32 : 128 };

typedef struct {
  void *items;
  size_t count, capacity, item_size;
  Scratch *scratch;
  uint64_t local[LOCAL_WORDS];
} List;

INLINE void list_open(List *list, Scratch *scratch, size_t item_size) {
  list->items = list->local;
  list->count = 0;
  list->capacity = sizeof list->local / item_size;
  list->item_size = item_size;
  list->scratch = scratch;
}

INLINE void list_close(List *list) {
  if (list->items != list->local) scratch_free(list->scratch, (Block *)list->items - 1);
}

OUT_OF_LINE void list_grow(List *list, size_t wanted) {
  Scratch *scratch = list->scratch;
  size_t capacity = wanted > 2 * list->capacity ? wanted : 2 * list->capacity;
  bool possible = capacity < SIZE_MAX / 4 / list->item_size;
  size_t bytes = possible ? sizeof(Block) + capacity * list->item_size : SIZE_MAX / 2;
  Block *block = scratch->allocate(scratch, NULL, bytes);
  *block = (Block){scratch->newest, NULL, bytes};
  if (scratch->newest) scratch->newest->newer = block;
  scratch->newest = block;
  memcpy(block + 1, list->items, list->count * list->item_size);
  list_close(list);
  list->items = block + 1;
  list->capacity = capacity;
}

/* Makes room for `more` items and returns where the first would go, without counting them. */
INLINE void *list_reserve(List *list, size_t more) {
  if (!LIKELY(list->count + more <= list->capacity)) list_grow(list, list->count + more);
  return (char *)list->items + list->count * list->item_size;
}

INLINE void *list_add(List *list) {
  void *item = list_reserve(list, 1);
  list->count++;
  return item;
}

#define LIST_PUSH(list, Type, ...) (*(Type *)list_add(list) = __VA_ARGS__)

/* Opens a list as a plain array. */
OUT_OF_LINE void *list_open_array(List *list, Scratch *scratch, size_t item_size, size_t count) {
  list_open(list, scratch, item_size);
  return list_reserve(list, count);
}

#endif
