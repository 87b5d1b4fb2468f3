#include "store.h"

#include "../base/heap.h"
#include "../shape/prepare.h"

#include <time.h>

enum { CACHE_LINE = 64 };

/* A build that asserts runs out of serials early, so that the specs see them being renumbered. */
#define FIRST_SERIAL (ASSERTING ? UINT32_MAX - 40 : 0)

INLINE bool is_lower_id(ItemId a, ItemId b) { return a < b; }
HEAP(vacant_ids, ItemId, is_lower_id)

/* Each world counts generations from a start of its own, so it all but surely refuses the handles
 * of another, and of a copy that has gone its own way. Its address alone would not do, as that of a
 * freed world is used again. The clock tells a new counter from one that has gone. */
INTERNAL void world_open(World *w, bool is_scripts, uint64_t *worlds_made) {
  if (!*worlds_made) *worlds_made = (uint64_t)clock() << 32;
  uint64_t number = ++*worlds_made;
  *w = (World){.is_scripts = is_scripts,
               .index.stale = true,
               .last_serial = FIRST_SERIAL,
               .last_generation = mix_bits(number + mix_bits((uintptr_t)w)),
               .last_stamp = {is_scripts ? number : 0, 0}};
}

INTERNAL size_t world_block_bytes(const World *w, uint32_t capacity, bool has_users) {
  size_t each = sizeof(Item) + sizeof(ItemId) + (has_users ? sizeof(geom2d_User) : 0) +
                (w->is_scripts ? sizeof(Key) + 2 * sizeof(ItemId) : 0);
  return CACHE_LINE + capacity * each + index_bytes(capacity);
}

/* Points a world's arrays into its block, and copies another's user data, keys and index there. */
static void lay_out_items(World *w, const World *from, bool has_users) {
  ASSERT(from->ids <= w->room && has_users >= !!from->users && from->is_scripts >= w->is_scripts);
  size_t users = has_users ? w->room : 0, keys = w->is_scripts ? w->room : 0;
  w->items = (Item *)((char *)w->block + (0 - (uintptr_t)w->block) % CACHE_LINE);
  geom2d_User *after_items = (geom2d_User *)(w->items + w->room);
  w->users = has_users ? after_items : NULL;
  w->table.keys = (Key *)(after_items + users);
  w->table.buckets = (ItemId *)(w->table.keys + keys);
  w->vacant_ids = w->table.buckets + 2 * keys;
  index_copy(&w->index, w->vacant_ids + w->room, w->room, from);
  if (!from->ids) return;
  if (keys) memcpy(w->table.keys, from->table.keys, from->ids * sizeof(Key));
  if (from->users) memcpy(after_items, from->users, from->ids * sizeof(geom2d_User));
  else if (has_users) memset(after_items, 0, from->ids * sizeof(geom2d_User));
}

static void copy_items(World *w, const World *from) {
  if (from->ids) memcpy(w->items, from->items, from->ids * sizeof(Item));
}

static void take_capacity(World *w, uint32_t capacity) {
  ASSERT(w->ids <= capacity && capacity <= w->room);
  w->capacity = capacity;
  w->table.size = w->is_scripts ? 2 * capacity : 0;
  index_set_capacity(&w->index, capacity);
}

static void set_capacity(World *w, uint32_t capacity) {
  take_capacity(w, capacity);
  if (w->is_scripts) item_table_rehash(&w->table, w->ids);
  w->vacancies = 0;
  for (ItemId id = 0; w->count + w->vacancies < w->ids; id++)
    if (!world_has(w, id)) w->vacant_ids[w->vacancies++] = id;
}

/* Takes another world's capacity, with its vacant ids and the buckets of its keys. */
static void copy_capacity(World *w, const World *from) {
  take_capacity(w, from->capacity);
  w->vacancies = from->vacancies;
  memcpy(w->vacant_ids, from->vacant_ids, from->vacancies * sizeof(ItemId));
  memcpy(w->table.buckets, from->table.buckets, w->table.size * sizeof(ItemId));
}

INTERNAL void world_move_items(World *w, void *block, uint32_t room, bool has_users) {
  World old = *w;
  w->block = block;
  w->room = room;
  lay_out_items(w, &old, has_users);
  copy_items(w, &old);
  if (old.block && old.capacity <= room) copy_capacity(w, &old);
  else set_capacity(w, room);
}

INTERNAL size_t world_outline_bytes(const Shape *s) {
  return kind_has_outline(s->kind) ? outline_copy_bytes(s->outline, s->outline->made_convex) : 0;
}

static Outline *keep_outline(World *w, const Shape *s) {
  return outline_copy(arena_take(&w->outlines, world_outline_bytes(s)), s->outline,
                      s->outline->made_convex);
}

/* Copies the items' outlines, whose cells take `live` bytes, to the start of an empty arena. */
static void gather_outlines(World *w, size_t live) {
  ASSERT(!w->outlines.live && live <= arena_slab_room(w->outlines.first));
  for (Item *item = w->items; w->outlines.live < live; item++)
    if (item->serial && kind_has_outline(item->shape.kind))
      item->shape.outline = keep_outline(w, &item->shape);
}

INTERNAL void world_move_outlines(World *w, void *block, size_t bytes) {
  size_t live = w->outlines.live;
  w->outlines = (Arena){0};
  arena_extend(&w->outlines, block, bytes);
  gather_outlines(w, live);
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
  uint64_t *keys = list_reserve(orders, w->count);
  size_t count = 0;
  for (ItemId id = 0; id < w->ids; id++)
    if (world_has(w, id)) keys[count++] = item_order(w, id);
  ASSERT(count == w->count);
  orders->count = count;
  list_sort_ranks(orders);
}

/* Gives the items the lowest serials that keep their order. */
static void renumber_serials(World *w, Scratch *scratch) {
  List orders;
  list_open(&orders, scratch, sizeof(uint64_t));
  world_list_items(w, &orders);
  for (uint32_t i = 0; i < orders.count; i++)
    w->items[(ItemId)((uint64_t *)orders.items)[i]].serial = i + 1;
  w->last_serial = w->count;
  list_close(&orders);
}

INTERNAL ItemId world_add(World *w, const Shape *s, uint32_t layers, Scratch *scratch) {
  ASSERT(!world_is_locked(w));
  if (w->last_serial == UINT32_MAX) renumber_serials(w, scratch);
  if (w->count == w->capacity) set_capacity(w, ample_capacity(w->ids));
  if (w->count == w->ids) w->vacancies = 0;
  ItemId id = w->vacancies ? vacant_ids_pop(w->vacant_ids, w->vacancies--) : w->ids++;
  w->items[id] = (Item){.layers = layers, .serial = ++w->last_serial};
  keep_shape(w, &w->items[id], s);
  if (++w->last_generation == 0) w->last_generation = 1;
  w->items[id].shape.generation = w->last_generation;
  w->count++;
  index_add(w, id);
  return id;
}

INTERNAL void world_set_layers(World *w, ItemId id, uint32_t layers) {
  w->items[id].layers = layers;
  index_update(w, id);
}

INTERNAL void world_update(World *w, ItemId id, const Shape *s, uint32_t layers) {
  ASSERT(world_has(w, id) && !world_is_locked(w));
  drop_shape(w, &w->items[id]);
  keep_shape(w, &w->items[id], s);
  if (layers == w->items[id].layers) index_move(w, id);
  else world_set_layers(w, id, layers);
}

INTERNAL Flaw world_place(World *w, ItemId id, Vec position) {
  ASSERT(world_has(w, id) && !world_is_locked(w));
  Flaw flaw = shape_place(&w->items[id].shape, position);
  if (flaw == VALID) index_move(w, id);
  return flaw;
}

INTERNAL void world_remove(World *w, ItemId id) {
  ASSERT(world_has(w, id) && !world_is_locked(w) && w->vacancies < w->capacity);
  if (w->is_scripts) item_table_remove(&w->table, id);
  drop_shape(w, &w->items[id]);
  w->items[id].serial = w->items[id].shape.generation = 0;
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
  ASSERT(to != from && !world_is_locked(to));
  bool refreshes = to->last_stamp.issuer && outlines_correspond(to, from);
  lay_out_items(to, from, to->users != NULL);
  if (refreshes) refresh_items(to, from);
  else copy_items(to, from);
  to->count = from->count;
  to->ids = from->ids;
  to->last_serial = from->last_serial;
  copy_capacity(to, from);
  if (refreshes) return;
  arena_clear(&to->outlines);
  gather_outlines(to, from->outlines.live); /* the items still point to the other's outlines */
}

INTERNAL void world_prepare_shapes(const World *w) {
  for (ItemId id = 0; w->outlines.live && id < w->ids; id++)
    if (world_has(w, id)) shape_prepare(&w->items[id].shape);
}
