/* A world's shapes and the upkeep of the tree over them.
 *
 * Items live in slots in order of adding, so a lower slot wins every tie. A removal leaves a gap
 * until the world is packed. The owner supplies the memory, and nothing that changes a world
 * allocates, so no change can fail halfway. */
#ifndef GEOM2D_WORLD_WORLD_H
#define GEOM2D_WORLD_WORLD_H

#include "../core/shape/transform.h"
#include "../core/tree/edit.h"
#include "../core/verb/sweep.h"

/* The kind of a slot's shape once its item is removed. */
#define VACANT ((Kind)KIND_COUNT)

typedef struct {
  Shape *shapes; /* each tagged with its layers */
  uint32_t count, slots, capacity;
  Tree tree;
  /* Edits wear a tree's quality down. Once it is stale they leave it alone, and the next query
   * builds it anew: a cost that is constant per edit, and makes loading a level one build. */
  uint32_t wear;
  uint64_t toll; /* the wear that each query since the last build has met, summed */
  bool stale;
} World;

/* What an edit adds to the wear. A tree is stale at one unit for each item. */
enum { WEAR_OF_MOVE = 1, WEAR_OF_CHANGE = 4, LEAST_WEAR = 32, LEAST_TOLL = 4096 };

INLINE uint32_t world_node_capacity(uint32_t capacity) {
  return tree_node_bound(capacity, ROOMY_LEAVES) + capacity / 64;
}

INLINE size_t world_bytes(uint32_t capacity) {
  size_t nodes = world_node_capacity(capacity);
  return capacity * (sizeof(Shape) + sizeof(uint32_t)) + nodes * sizeof(uint32_t) +
         tree_bytes(nodes);
}

INLINE bool slot_is_used(const World *w, uint32_t slot) { return w->shapes[slot].kind != VACANT; }

/* Moves the items, without gaps, into world_bytes(capacity) of memory, which may be their own. */
static void world_pack(World *w, void *memory, uint32_t capacity) {
  Shape *shapes = memory;
  for (uint32_t slot = 0, count = 0; slot < w->slots; slot++)
    if (slot_is_used(w, slot)) shapes[count++] = w->shapes[slot];
  w->shapes = shapes;
  w->slots = w->count;
  w->capacity = capacity;
  uint32_t nodes = world_node_capacity(capacity);
  w->tree.item_places = (uint32_t *)(shapes + capacity);
  w->tree.node_places = w->tree.item_places + capacity;
  tree_lay_out(&w->tree, w->tree.node_places + nodes, nodes);
  w->stale = true;
}

/* An item on no layer must still be found by queries without a mask. */
ALWAYS_INLINE Footprint shape_footprint(const Shape *s) {
  uint32_t layers = s->tag ? s->tag : ALL_LAYERS;
  return s->kind == SEGMENT ? segment_footprint(s->points[0], s->points[1], layers)
                            : (Footprint){shape_bounds(s), layers, 0};
}

static bool slot_footprint(const void *world, uint32_t slot, Footprint *footprint) {
  const World *w = world;
  if (!slot_is_used(w, slot)) return false;
  *footprint = shape_footprint(&w->shapes[slot]);
  return true;
}

OUT_OF_LINE void world_rebuild(World *w, Scratch *scratch) {
  tree_build(&w->tree, (Source){w, w->slots, slot_footprint}, ROOMY_LEAVES, scratch);
  w->wear = 0;
  w->toll = 0;
  w->stale = false;
}

/* The tree, ready to search. */
INLINE const Tree *world_tree(World *w, Scratch *scratch) {
  if (!LIKELY(!w->stale)) world_rebuild(w, scratch);
  return &w->tree;
}

/* Counts a query that is about to start, with no other under way. Once wear has cost the queries
 * about as much as a build would, the tree is stale, so a world that settles down gets a fresh one.
 */
INLINE void world_expects_query(World *w) {
  w->toll += w->wear;
  if (!LIKELY(w->toll <= (uint64_t)w->count * w->count / 2 + LEAST_TOLL)) w->stale = true;
}

/* Counts an edit, and returns whether to make it in the tree. */
static bool world_wears(World *w, uint32_t wear) {
  if (w->stale) return false;
  w->wear += wear;
  w->stale = w->wear > w->count + LEAST_WEAR || !tree_has_room(&w->tree);
  return !w->stale;
}

static void index_slot(World *w, uint32_t slot) {
  tree_insert(&w->tree, slot, shape_footprint(&w->shapes[slot]));
}

OUT_OF_LINE void reindex_slot(World *w, uint32_t slot) {
  if (!world_wears(w, WEAR_OF_MOVE)) return;
  tree_remove(&w->tree, slot);
  index_slot(w, slot);
}

ALWAYS_INLINE void slot_moved(World *w, uint32_t slot) {
  if (!w->stale && !tree_nudge(&w->tree, slot, shape_footprint(&w->shapes[slot])))
    reindex_slot(w, slot);
}

/* Needs a free slot. The world takes over the shape's outline, which must be a world's copy. */
static uint32_t world_add(World *w, const Shape *shape) {
  uint32_t slot = w->slots++;
  w->shapes[slot] = *shape;
  w->count++;
  if (world_wears(w, WEAR_OF_CHANGE)) index_slot(w, slot);
  return slot;
}

static void world_update(World *w, uint32_t slot, const Shape *shape) {
  bool same_layers = w->shapes[slot].tag == shape->tag;
  w->shapes[slot] = *shape;
  if (same_layers) slot_moved(w, slot);
  else reindex_slot(w, slot);
}

INLINE Flaw world_translate(World *w, uint32_t slot, Vec by) {
  Flaw flaw = shape_translate(&w->shapes[slot], by);
  if (LIKELY(flaw == VALID)) slot_moved(w, slot);
  return flaw;
}

static void world_remove(World *w, uint32_t slot) {
  w->shapes[slot].kind = VACANT;
  w->count--;
  if (world_wears(w, WEAR_OF_CHANGE)) tree_remove(&w->tree, slot);
}

/* A world's copy of a mover's outline remembers its form, which the roundings of many moves would
 * otherwise warp until it no longer fits a gap of its own size. */
INLINE size_t world_outline_bytes(const Outline *o) {
  return outline_copy_bytes(o) + (o->made_convex ? (o->count + 1) * sizeof(Vec) : 0);
}

INLINE bool outlines_fit_alike(const Outline *a, const Outline *b) {
  return a->count == b->count && a->rings == b->rings && a->made_convex == b->made_convex;
}

static Outline *world_outline_copy(void *memory, const Outline *from) {
  Outline *o = outline_copy(memory, from);
  if (!o->made_convex) return o;
  o->offsets = (Vec *)memory + outline_copy_bytes(o) / sizeof(Vec) + 1;
  for (uint32_t i = 0; i < o->count; i++) o->offsets[i] = vec_sub(o->vertices[i], o->vertices[0]);
  return o;
}

#endif
