/* Adding, changing and removing a world's items, and moving a world to other memory. An edit asks
 * its caller to have made room first. */
#ifndef GEOM2D_WORLD_STORE_H
#define GEOM2D_WORLD_STORE_H

#include "../shape/transform.h"
#include "index.h"

/* A world with no items and no memory. It needs a block for its items before any other use.
 *
 * `worlds_made` is a counter of the context or the Lua state that makes it, and starts at 0. It
 * gives a script's world a number that no other of its state has had, to stamp outlines with. A
 * world of C's may meet those of any context, so it stamps nothing. */
INTERNAL void world_open(World *w, bool is_scripts, uint64_t *worlds_made);

/* The size of a world's block for ids below `capacity`, with or without their user data. */
INTERNAL size_t world_block_bytes(const World *w, uint32_t capacity, bool has_users);

/* Moves the items to such a block, or their outlines to one slab with room for `outlines.live`
 * bytes. The old block, or all the old slabs, can be freed afterwards.
 *
 * A world's index is kept up by its `capacity`, so the `room` of its block never shows in an
 * answer. A larger block leaves the capacity as it is, since the change that wanted it may yet
 * fail. */
INTERNAL void world_move_items(World *w, void *block, uint32_t room, bool has_users);
INTERNAL void world_move_outlines(World *w, void *block, size_t bytes);

/* What a world's capacity becomes when it is full, or mostly empty. Growing copies every item, so a
 * world doubles while that leaves no more than about 2 MB unused, and a large one gains a quarter.
 */
INLINE uint32_t ample_capacity(uint32_t needed) {
  enum { FEWEST_SPARE = 16, MOST_FOR_DOUBLING = 16384 };
  uint32_t spare = needed < MOST_FOR_DOUBLING ? needed : MOST_FOR_DOUBLING;
  if (spare < needed / 4) spare = needed / 4;
  return needed + (spare > FEWEST_SPARE ? spare : FEWEST_SPARE);
}

/* How many bytes the world's copy of a shape takes in `outlines`. */
INTERNAL size_t world_outline_bytes(const Shape *s);

/* Whether there is room for a shape in the place of an item's, or of none if `id` is NONE. */
INTERNAL bool world_outline_fits(const World *w, ItemId id, const Shape *s);

/* Adds a copy of a shape, and returns the lowest id that was vacant. Needs world_outline_fits, and
 * room for ample_capacity if the world is full. In a script's world, the caller then gives it a
 * key. */
INTERNAL ItemId world_add(World *w, const Shape *s, uint32_t layers, Scratch *scratch);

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
 * for the other's capacity and user data, and a first slab for its live outlines. A script's world
 * can only copy another such. */
INTERNAL void world_copy(World *to, const World *from);

/* Prepares every item's shape for threads; see shape/prepare.h. */
INTERNAL void world_prepare_shapes(const World *w);

#endif
