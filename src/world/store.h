/* Adding, changing and removing a world's items, and moving a world to other memory. An edit asks
 * its caller to have made room first. */
#ifndef GEOM2D_WORLD_STORE_H
#define GEOM2D_WORLD_STORE_H

#include "../shape/transform.h"
#include "index.h"

/* A world with no items and no memory. It needs a block for its items before any other use.
 * No two worlds that may be copied to each other have the same identity. */
INTERNAL void world_open(World *w, uint64_t identity);

/* The size of the block for ids below `capacity`. */
INTERNAL size_t world_block_bytes(uint32_t capacity);

/* Moves the items to such a block, or their outlines to a block of at least `outlines.live` bytes.
 * The old block can be freed afterwards. */
INTERNAL void world_move_items(World *w, void *block, uint32_t capacity);
INTERNAL void world_move_outlines(World *w, void *block, size_t bytes);

/* Changes how many items a world takes, within the `room` of its block. Its index is kept up by
 * this number, so the size of a block never shows in an answer. */
INTERNAL void world_set_capacity(World *w, uint32_t capacity);

/* How many bytes the world's copy of a shape takes in `outlines`. */
INTERNAL size_t world_outline_bytes(const Shape *s);

/* Whether there is room for a shape in the place of an item's, or of none if `id` is NONE. */
INTERNAL bool world_outline_fits(const World *w, ItemId id, const Shape *s);

/* Adds a copy of a shape under a new key, and returns the lowest id that was vacant. Needs `count`
 * below `capacity`, and world_outline_fits. */
INTERNAL ItemId world_add(World *w, Key key, const Shape *s, uint32_t layers, Scratch *scratch);

/* Needs world_outline_fits. */
INTERNAL void world_update(World *w, ItemId id, const Shape *s, uint32_t layers);
INTERNAL void world_set_layers(World *w, ItemId id, uint32_t layers);
INTERNAL void world_remove(World *w, ItemId id);

ALWAYS_INLINE Flaw world_translate(World *w, ItemId id, Vec by) {
  Flaw flaw = shape_translate(&w->items[id].shape, by);
  if (LIKELY(flaw == VALID)) index_move(w, id);
  return flaw;
}

/* See shape_place. */
INTERNAL Flaw world_place(World *w, ItemId id, Vec position);

/* Fills a list of uint64_t with the item_order of every item, sorted. */
INTERNAL void world_list_items(const World *w, List *orders);

/* Makes a world answer every call as another would, down to its ids and its index. Needs a block
 * for the other's capacity, and one for its live outlines. */
INTERNAL void world_copy(World *to, const World *from);

#endif
