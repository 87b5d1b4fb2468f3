#include "store.h"

#include "../base/heap.h"

enum { CACHE_LINE = 64 };

/* A build that asserts runs out of serials early, so that the specs see them being renumbered. */
#define FIRST_SERIAL (ASSERTING ? UINT32_MAX - 40 : 0)

INLINE bool is_lower_id(ItemId a, ItemId b) { return a < b; }
HEAP(vacant_ids, ItemId, is_lower_id)

INTERNAL void world_open(World *w, uint64_t identity) {
  *w = (World){.index.stale = true, .last_serial = FIRST_SERIAL, .last_stamp = {identity, 0}};
}

INTERNAL size_t world_block_bytes(uint32_t capacity) {
  return CACHE_LINE + capacity * (sizeof(Item) + sizeof(Key) + 3 * sizeof(ItemId)) +
         index_bytes(capacity);
}

/* Points a world's arrays into its block, and copies another's keys and index there. */
static void lay_out_items(World *w, const World *from) {
  ASSERT(from->ids <= w->room);
  w->items = (Item *)((char *)w->block + (0 - (uintptr_t)w->block) % CACHE_LINE);
  w->table.keys = (Key *)(w->items + w->room);
  w->table.buckets = (ItemId *)(w->table.keys + w->room);
  w->vacant_ids = w->table.buckets + 2 * (size_t)w->room;
  index_copy(&w->index, w->vacant_ids + w->room, w->room, from);
  if (from->ids) memcpy(w->table.keys, from->table.keys, from->ids * sizeof(Key));
}

static void copy_items(World *w, const World *from) {
  if (from->ids) memcpy(w->items, from->items, from->ids * sizeof(Item));
}

static void take_capacity(World *w, uint32_t capacity) {
  ASSERT(w->ids <= capacity && capacity <= w->room);
  w->capacity = capacity;
  w->table.size = 2 * capacity;
  index_set_capacity(&w->index, capacity);
}

INTERNAL void world_set_capacity(World *w, uint32_t capacity) {
  take_capacity(w, capacity);
  item_table_rehash(&w->table, w->ids);
  w->vacancies = 0;
  for (ItemId id = 0; id < w->ids; id++)
    if (!world_has(w, id)) w->vacant_ids[w->vacancies++] = id;
}

INTERNAL void world_move_items(World *w, void *block, uint32_t capacity) {
  World old = *w;
  w->block = block;
  w->room = capacity;
  lay_out_items(w, &old);
  copy_items(w, &old);
  world_set_capacity(w, capacity);
}

INTERNAL size_t world_outline_bytes(const Shape *s) {
  return kind_has_outline(s->kind) ? outline_copy_bytes(s->outline, s->outline->made_convex) : 0;
}

static Outline *keep_outline(World *w, const Shape *s) {
  return outline_copy(arena_take(&w->outlines, world_outline_bytes(s)), s->outline,
                      s->outline->made_convex);
}

INTERNAL void world_move_outlines(World *w, void *block, size_t bytes) {
  size_t live = w->outlines.live;
  ASSERT(live <= bytes);
  arena_open(&w->outlines, block, bytes);
  for (Item *item = w->items; w->outlines.live < live; item++)
    if (item->serial && kind_has_outline(item->shape.kind))
      item->shape.outline = keep_outline(w, &item->shape);
}

INTERNAL bool world_outline_fits(const World *w, ItemId id, const Shape *s) {
  if (!kind_has_outline(s->kind)) return true;
  size_t bytes = world_outline_bytes(s),
         own = id == NONE ? 0 : world_outline_bytes(&w->items[id].shape);
  return arena_cell_bytes(bytes) == arena_cell_bytes(own) || arena_can_take(&w->outlines, bytes);
}

static void keep_shape(World *w, Item *item, const Shape *s) {
  shape_copy(&item->shape, s);
  if (!kind_has_outline(s->kind)) return;
  item->shape.outline = keep_outline(w, s);
  item->shape.outline->stamp.number = 0; /* it may have gained a form */
}

static void drop_shape(World *w, Item *item) {
  if (kind_has_outline(item->shape.kind))
    arena_give_back(&w->outlines, item->shape.outline, world_outline_bytes(&item->shape));
}

INTERNAL void world_list_items(const World *w, List *orders) {
  uint64_t *next = list_reserve(orders, w->count);
  for (ItemId id = 0; id < w->ids; id++)
    if (world_has(w, id)) *next++ = item_order(w, id);
  orders->count = w->count;
  list_sort_keys(orders);
}

/* Gives the items the lowest serials that keep their order. */
static void renumber_serials(World *w, Scratch *scratch) {
  List orders;
  list_open(&orders, scratch, sizeof(uint64_t));
  world_list_items(w, &orders);
  for (uint32_t i = 0; i < w->count; i++)
    w->items[(ItemId)((uint64_t *)orders.items)[i]].serial = i + 1;
  w->last_serial = w->count;
  list_close(&orders);
}

INTERNAL ItemId world_add(World *w, Key key, const Shape *s, uint32_t layers, Scratch *scratch) {
  ASSERT(w->count < w->capacity && !w->locked);
  if (w->last_serial == UINT32_MAX) renumber_serials(w, scratch);
  if (w->count == w->ids) w->vacancies = 0;
  ItemId id = w->vacancies ? vacant_ids_pop(w->vacant_ids, w->vacancies--) : w->ids++;
  w->items[id] = (Item){.layers = layers, .serial = ++w->last_serial};
  keep_shape(w, &w->items[id], s);
  item_table_put(&w->table, id, key);
  w->count++;
  index_add(w, id);
  return id;
}

INTERNAL void world_set_layers(World *w, ItemId id, uint32_t layers) {
  w->items[id].layers = layers;
  index_update(w, id);
}

INTERNAL void world_update(World *w, ItemId id, const Shape *s, uint32_t layers) {
  ASSERT(world_has(w, id) && !w->locked);
  drop_shape(w, &w->items[id]);
  keep_shape(w, &w->items[id], s);
  if (layers == w->items[id].layers) index_move(w, id);
  else world_set_layers(w, id, layers);
}

INTERNAL Flaw world_place(World *w, ItemId id, Vec position) {
  ASSERT(world_has(w, id) && !w->locked);
  Flaw flaw = shape_place(&w->items[id].shape, position);
  if (flaw == VALID) index_move(w, id);
  return flaw;
}

INTERNAL void world_remove(World *w, ItemId id) {
  ASSERT(world_has(w, id) && !w->locked && w->vacancies < w->capacity);
  drop_shape(w, &w->items[id]);
  item_table_remove(&w->table, id);
  w->items[id].serial = 0;
  w->count--;
  vacant_ids_push(w->vacant_ids, w->vacancies++, id);
  while (w->ids > 0 && !w->items[w->ids - 1].serial) w->ids--;
  index_remove(w, id);
}

static Outline *outline_of_id(const World *w, ItemId id) {
  return world_has(w, id) && kind_has_outline(w->items[id].shape.kind) ? w->items[id].shape.outline
                                                                       : NULL;
}

/* Whether the same ids have outlines in two worlds, of the same sizes, as from one frame to the
 * next. */
static bool outlines_correspond(const World *a, const World *b) {
  if (a->outlines.live != b->outlines.live || !a->outlines.live) return false;
  for (ItemId id = 0; id < a->ids || id < b->ids; id++) {
    const Outline *p = outline_of_id(a, id), *q = outline_of_id(b, id);
    if (p && q ? p->bytes != q->bytes : p != q) return false;
  }
  return true;
}

/* Copies the items of a world whose outlines correspond, but only those outlines that differ. */
static void refresh_items(World *to, const World *from) {
  for (ItemId id = 0; id < from->ids; id++) {
    Outline *own = outline_of_id(to, id), *other = outline_of_id(from, id);
    to->items[id] = from->items[id];
    if (!other) continue;
    to->items[id].shape.outline = own;
    if (!other->stamp.number)
      other->stamp = (Stamp){to->last_stamp.issuer, ++to->last_stamp.number};
    if (own->stamp.number != other->stamp.number || own->stamp.issuer != other->stamp.issuer)
      outline_copy(own, other, false);
  }
}

INTERNAL void world_copy(World *to, const World *from) {
  ASSERT(to != from && !to->locked);
  bool refreshes = outlines_correspond(to, from);
  lay_out_items(to, from);
  if (refreshes) refresh_items(to, from);
  else copy_items(to, from);
  to->count = from->count;
  to->ids = from->ids;
  take_capacity(to, from->capacity);
  to->last_serial = from->last_serial;
  to->vacancies = from->vacancies;
  memcpy(to->vacant_ids, from->vacant_ids, from->vacancies * sizeof(ItemId));
  memcpy(to->table.buckets, from->table.buckets, from->table.size * sizeof(ItemId));
  if (refreshes) return;
  to->outlines.live = from->outlines.live; /* the items still point to the other's outlines */
  world_move_outlines(to, to->outlines.base, to->outlines.bytes);
}
