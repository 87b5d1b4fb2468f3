/* The upkeep of the tree over a world's items.
 *
 * The tree mends itself as it is edited, so a running game never waits for a build. But a build is
 * cheaper than editing most of a tree, as loading a level does. Then the index is *stale*: edits
 * leave it alone, and the next query builds it anew. */
#ifndef GEOM2D_WORLD_INDEX_H
#define GEOM2D_WORLD_INDEX_H

#include "../tree/edit.h"
#include "world.h"

/* The room that the index needs for `capacity` items. */
INTERNAL size_t index_bytes(uint32_t capacity);

/* Makes an index, in index_bytes of memory, like that of a world. */
INTERNAL void index_copy(Index *index, void *memory, uint32_t capacity, const World *from);

/* Lets an index use the memory for `capacity` items, which it must have. */
INTERNAL void index_set_capacity(Index *index, uint32_t capacity);

/* Call these after an item is added, removed, or changed in any way. */
INTERNAL void index_add(World *w, ItemId id);
INTERNAL void index_remove(World *w, ItemId id);
INTERNAL void index_update(World *w, ItemId id);

/* An item on no layer must still be found by queries without a mask. */
ALWAYS_INLINE Footprint item_footprint(const Item *item) {
  const Shape *s = &item->shape;
  uint32_t layers = item->layers ? item->layers : ALL_LAYERS;
  return s->kind == GEOM2D_SEGMENT ? segment_footprint(s->points[0], s->points[1], layers)
                                   : (Footprint){inlined_bounds(s), layers, 0};
}

/* index_update for an item whose layers are as they were. */
ALWAYS_INLINE void index_move(World *w, ItemId id) {
  if (!w->index.stale && !tree_move_within_leaf(&w->index.tree, id, item_footprint(&w->items[id])))
    index_update(w, id);
}

/* Notes that a query is about to start, and returns whether to call index_rebuild first. */
INLINE bool index_needs_rebuild(World *w) {
  if (w->index.burst) w->index.burst = 0; /* a prepared world is not written to */
  return w->index.stale;
}

INTERNAL void index_rebuild(World *w, Scratch *scratch);

#endif
