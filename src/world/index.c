#include "index.h"

#include "../core/tree/validate.h"

/* What an edit adds to the wear. A tree is stale at one unit for each item. */
enum { WEAR_OF_MOVE = 1, WEAR_OF_CHANGE = 4, LEAST_WEAR = 32 };

static uint32_t node_capacity(uint32_t capacity) {
  return tree_node_bound(capacity, ROOMY_LEAVES) + capacity / 64;
}

INTERNAL size_t index_bytes(uint32_t capacity) {
  size_t nodes = node_capacity(capacity);
  return (capacity + nodes) * sizeof(uint32_t) + tree_bytes(nodes);
}

INTERNAL void index_lay_out(Index *index, void *memory, uint32_t capacity) {
  Tree *tree = &index->tree;
  tree->item_places = memory;
  tree->node_places = tree->item_places + capacity;
  tree_lay_out(tree, tree->node_places + node_capacity(capacity), node_capacity(capacity));
  index->stale = true;
}

INTERNAL void index_copy(Index *to, const World *from) {
  const Tree *source = &from->index.tree;
  void *memory = to->tree.item_places;
  *to = from->index;
  index_lay_out(to, memory, from->capacity);
  to->stale = from->index.stale;
  if (to->stale) return;
  memcpy(to->tree.item_places, source->item_places, from->ids * sizeof(uint32_t));
  memcpy(to->tree.node_places, source->node_places, source->used * sizeof(uint32_t));
  memcpy(to->tree.nodes, source->nodes, source->used * sizeof(Node));
  memcpy(to->tree.origins, source->origins, source->used * sizeof(Vec));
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
  index->wear = 0;
  index->toll = 0;
  index->stale = false;
}

/* Counts an edit, and returns whether to make it in the tree. */
static bool index_wears(World *w, uint32_t wear) {
  Index *index = &w->index;
  if (index->stale) return false;
  index->wear += wear;
  index->stale = index->wear > w->count + LEAST_WEAR || !tree_has_room(&index->tree);
  return !index->stale;
}

/* A check reads every item, so a large world gets one only now and then. */
static bool edit_is_sound(const World *w) {
  return w->index.wear % (w->count / 16 + 1) != 0 || tree_is_valid(&w->index.tree, world_source(w));
}

INTERNAL void index_add(World *w, ItemId id) {
  if (!index_wears(w, WEAR_OF_CHANGE)) return;
  tree_insert(&w->index.tree, id, item_footprint(&w->items[id]));
  ASSERT(edit_is_sound(w));
}

INTERNAL void index_remove(World *w, ItemId id) {
  if (!index_wears(w, WEAR_OF_CHANGE)) return;
  tree_remove(&w->index.tree, id);
  ASSERT(edit_is_sound(w));
}

INTERNAL void index_update(World *w, ItemId id) {
  if (!index_wears(w, WEAR_OF_MOVE)) return;
  tree_remove(&w->index.tree, id);
  tree_insert(&w->index.tree, id, item_footprint(&w->items[id]));
  ASSERT(edit_is_sound(w));
}
