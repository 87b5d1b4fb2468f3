#include "index.h"

#include "../tree/validate.h"

/* A small tree is edited at least this often before it is built again. */
enum { LEAST_EDITS = 32 };

/* What a build may need, and some nodes for edits to split into. */
static uint32_t node_capacity(uint32_t capacity) {
  return tree_node_bound(capacity, ROOMY_LEAVES) + capacity / 64;
}

INTERNAL size_t index_bytes(uint32_t capacity) {
  return editable_tree_bytes(capacity, node_capacity(capacity));
}

INTERNAL void index_copy(Index *index, void *memory, uint32_t capacity, const World *from) {
  const Tree *source = &from->index.tree;
  Tree *tree = &index->tree;
  uint32_t nodes = node_capacity(capacity);
  *index = from->index;
  editable_tree_lay_out(tree, memory, capacity, nodes);
  index->stale |= source->used > nodes;
  if (!index->stale) tree_copy_arrays(tree, source, from->ids);
}

INTERNAL void index_set_capacity(Index *index, uint32_t capacity) {
  index->tree.capacity = node_capacity(capacity);
  ASSERT(index->stale || index->tree.used <= index->tree.capacity);
}

static bool id_footprint(const void *world, ItemId id, Footprint *footprint) {
  const World *w = world;
  if (!world_has(w, id)) return false;
  *footprint = item_footprint(&w->items[id]);
  return true;
}

static Source world_source(const World *w) { return (Source){w, w->ids, id_footprint}; }

INTERNAL void index_rebuild(World *w, Scratch *scratch) {
  Index *index = &w->index;
  ASSERT(index->stale);
  tree_build(&index->tree, world_source(w), ROOMY_LEAVES, scratch);
  index->built = w->count;
  index->blurred = 0;
  index->stale = false;
}

/* Counts an edit, and returns whether to make it in the tree. An edit costs about what four items
 * do in a build, or 64 vacant ids. A build also fits the tree's frame to the items, so one is due
 * if most of them are new to it, or have gone where it is too coarse or does not reach. */
static bool index_takes_edit(World *w) {
  Index *index = &w->index;
  if (index->stale) return false;
  index->stale = ++index->burst > w->count / 4 + (w->ids - w->count) / 64 + LEAST_EDITS ||
                 w->count > 4 * index->built + LEAST_EDITS ||
                 index->blurred > w->count / 2 + LEAST_EDITS || !tree_has_room(&index->tree);
  return !index->stale;
}

/* A check reads every item, so a large world gets one only now and then. */
static bool edit_is_sound(const World *w, ItemId id) {
  return (id + w->index.burst) % (w->count / 16 + 1) != 0 ||
         tree_is_valid(&w->index.tree, world_source(w));
}

static void insert_item(World *w, ItemId id) {
  Tree *tree = &w->index.tree;
  Footprint footprint = item_footprint(&w->items[id]);
  w->index.blurred += (!tree->is_local && frame_is_too_coarse(&tree->frame, footprint.box)) ||
                      !is_in_range(frame_box(&tree->frame, footprint.box));
  tree_insert(tree, world_source(w), id, footprint);
  ASSERT(edit_is_sound(w, id));
}

INTERNAL void index_add(World *w, ItemId id) {
  if (index_takes_edit(w)) insert_item(w, id);
}

INTERNAL void index_remove(World *w, ItemId id) {
  if (!index_takes_edit(w)) return;
  tree_remove(&w->index.tree, world_source(w), id);
  ASSERT(edit_is_sound(w, id));
}

INTERNAL void index_update(World *w, ItemId id) {
  if (!index_takes_edit(w)) return;
  tree_remove(&w->index.tree, world_source(w), id);
  insert_item(w, id);
}
