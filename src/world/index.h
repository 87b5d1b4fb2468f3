/* The upkeep of the tree over a world's items.
 *
 * Edits wear a tree's quality down. Once it is stale they leave it alone, and the next query builds
 * it anew: a cost that is constant for each edit, and makes loading a level one build. */
#ifndef GEOM2D_WORLD_INDEX_H
#define GEOM2D_WORLD_INDEX_H

#include "../core/tree/edit.h"
#include "world.h"

/* The room that the index needs for `capacity` items, and giving it that room, which leaves it
 * stale. */
INTERNAL size_t index_bytes(uint32_t capacity);
INTERNAL void index_lay_out(Index *index, void *memory, uint32_t capacity);

/* Makes an index like that of another world, for whose capacity it is laid out. */
INTERNAL void index_copy(Index *to, const World *from);

/* Call these after an item is added, removed, or changed in any way. */
INTERNAL void index_add(World *w, ItemId id);
INTERNAL void index_remove(World *w, ItemId id);
INTERNAL void index_update(World *w, ItemId id);

/* An item on no layer must still be found by queries without a mask. */
ALWAYS_INLINE Footprint item_footprint(const Item *item) {
  const Shape *s = &item->shape;
  uint32_t layers = item->layers ? item->layers : ALL_LAYERS;
  return s->kind == SEGMENT ? segment_footprint(s->points[0], s->points[1], layers)
                            : (Footprint){shape_bounds(s), layers, 0};
}

/* index_update for an item whose layers are as they were. */
ALWAYS_INLINE void index_move(World *w, ItemId id) {
  if (!w->index.stale && !tree_nudge(&w->index.tree, id, item_footprint(&w->items[id])))
    index_update(w, id);
}

/* Counts a query that is about to start, and returns whether to call index_rebuild first. Once wear
 * has cost the queries about as much as a build would, the tree is stale, so a world that settles
 * down gets a fresh one. A query from inside a filter must leave the tree as it is. */
INLINE bool index_needs_rebuild(World *w) {
  enum { LEAST_TOLL = 4096 };
  Index *index = &w->index;
  if (w->locked) return index->stale;
  index->toll += index->wear;
  if (!LIKELY(index->toll <= (uint64_t)w->count * w->count / 2 + LEAST_TOLL)) index->stale = true;
  return index->stale;
}

INTERNAL void index_rebuild(World *w, Scratch *scratch);

#endif
