/* Working memory for one call. Lists start on the stack and spill to the host's allocator. Every
 * spilled block is chained to the Scratch, so that the host can free them all before it raises. */
#ifndef GEOM2D_BASE_SCRATCH_H
#define GEOM2D_BASE_SCRATCH_H

#include "platform.h"

/* What stands in front of each block of memory. */
typedef struct Block {
  union {
    struct {
      struct Block *older, *newer;
    };
    geom2d_Allocator owner; /* instead, once it has left the chain to outlive its call */
    double alignment;
  };
  size_t bytes; /* this included */
} Block;

typedef struct Scratch {
  /* Allocates `bytes` if `block` is NULL, or else frees that block. It never returns a failure:
   * it calls scratch_clear and jumps out of the call. */
  void *(*allocate)(struct Scratch *scratch, void *block, size_t bytes);
  Block *newest;
} Scratch;

/* Returns a new block's contents: room for `count` items of a size. */
OUT_OF_LINE void *scratch_take(Scratch *scratch, size_t count, size_t size) {
  size_t bytes = count < SIZE_MAX / 4 / size ? sizeof(Block) + count * size : SIZE_MAX / 2;
  Block *block = scratch->allocate(scratch, NULL, bytes);
  *block = (Block){.older = scratch->newest, .newer = NULL, .bytes = bytes};
  if (scratch->newest) scratch->newest->newer = block;
  scratch->newest = block;
  return block + 1;
}

INLINE Block *block_of(void *contents) { return (Block *)contents - 1; }

/* Takes a block out of the chain, so that scratch_clear leaves it alone. */
INLINE void scratch_unchain(Scratch *scratch, const Block *block) {
  if (block->older) block->older->newer = block->newer;
  *(block->newer ? &block->newer->older : &scratch->newest) = block->older;
}

OUT_OF_LINE void scratch_free(Scratch *scratch, Block *block) {
  scratch_unchain(scratch, block);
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
  if (list->items != list->local) scratch_free(list->scratch, block_of(list->items));
}

OUT_OF_LINE void list_grow(List *list, size_t wanted) {
  /* The first block is still small, so it may as well save a second. */
  size_t capacity = (list->items == list->local ? 4 : 2) * list->capacity;
  if (capacity < wanted) capacity = wanted;
  void *items = scratch_take(list->scratch, capacity, list->item_size);
  memcpy(items, list->items, list->count * list->item_size);
  list_close(list);
  list->items = items;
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
