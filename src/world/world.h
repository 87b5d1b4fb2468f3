/* A world: items, each with a shape, and the index over them.
 *
 * Its owner supplies its memory: one block for the items, and slabs for their outlines.
 * Nothing that changes a world allocates, so no change can fail halfway. */
#ifndef GEOM2D_WORLD_WORLD_H
#define GEOM2D_WORLD_WORLD_H

#include "../shape/shape.h"
#include "arena.h"
#include "item_table.h"

/* One cache line. */
typedef struct {
  Shape shape; /* its `generation` is that of the item's handle, and 0 if the id is vacant */
  uint32_t layers;
  uint32_t serial; /* rises in order of adding, and breaks every tie; 0 if the id is vacant */
  double side;     /* see item_side */
} Item;

/* The side on which a one-way item blocks is a unit vector, and there is room for one double. So it
 * is kept as a pseudo-angle: the distance round the square |x| + |y| = 1, a side counting as 1,
 * from 4 at (1, 0) to 5 at (0, 1) and so on. The axes are exact, and 0 means that the item is
 * solid.
 *
 * Doubles from 4 to 8 are 8 * 2^-53 apart, and going to a vector and back errs by at most
 * 3 * 2^-53. So a side that is read and set again keeps its bits, as a saved game needs. */
enum { FIRST_QUADRANT = 4 };

INLINE bool item_is_one_way(const Item *item) { return item->side != 0; }

/* A unit vector, or 0, 0 for a solid item. */
INLINE Vec item_side(const Item *item) {
  if (!item_is_one_way(item)) return vec(0, 0);
  int quadrant = (int)item->side;
  Vec side = vec(quadrant + 1 - item->side, item->side - quadrant);
  while (quadrant-- > FIRST_QUADRANT) side = vec_left(side);
  return span_unit(span_of(side));
}

/* `direction` is finite, and 0, 0 to make the item solid. */
INLINE void item_set_side(Item *item, Vec direction) {
  item->side = 0;
  if (vec_is_zero(direction)) return;
  Vec unit = span_unit(span_of(direction));
  int quadrant = FIRST_QUADRANT;
  for (; !(unit.x > 0 && unit.y >= 0); quadrant++) unit = vec_right(unit);
  item->side = quadrant + unit.y / (unit.x + unit.y);
}

/* See index.h. */
typedef struct {
  Tree tree;
  uint32_t burst;   /* how many edits there have been since the last query */
  uint32_t built;   /* how many items there were at the last build */
  uint32_t blurred; /* how many have been put since then where its floats do not serve */
  bool stale;
} Index;

typedef struct geom2d_World {
  Item *items;                   /* by id */
  uint32_t count, ids, capacity; /* `ids` is one more than the highest in use */
  bool is_in_script_filter;      /* set by src/lua, which also finds out if that has raised */
  bool is_scripts;               /* Lua owns it, and so each item has a key in `table` */
  ItemTable table;
  geom2d_User *users; /* by id. A script's world has NULL until an engine gives an item one. */
  Index index;
  ItemId *vacant_ids; /* a heap, lowest first; it may still hold some that are past `ids` */
  uint32_t vacancies, last_serial, last_generation;
  uint32_t room; /* how many items the block is for; a copy may have less `capacity` than that */
  void *block;
  Arena outlines;
  Stamp last_stamp; /* that it gave an outline, so that the next copy can leave that one out */
  const struct WorldOwner *owner; /* see api/room.h */
  geom2d_Allocator allocator;     /* for the owner's use */
  /* How many calls from C have asked a filter and are not over yet. Threads share this, so it is
   * far from what a query reads. */
  long calls_in_filters;
} World;

/* A world must not change under a call that is waiting for its filter. */
INLINE bool world_is_locked(const World *w) {
  return w->is_in_script_filter | (w->calls_in_filters != 0);
}

INLINE bool world_has(const World *w, ItemId id) { return id < w->ids && w->items[id].serial; }

INLINE geom2d_Item item_handle(const World *w, ItemId id) {
  return (geom2d_Item){id, w->items[id].shape.generation};
}

INLINE bool world_has_handle(const World *w, geom2d_Item item) {
  return item.index < w->ids && item.generation != 0 &&
         w->items[item.index].shape.generation == item.generation;
}

INLINE geom2d_User item_user(const World *w, ItemId id) {
  return w->users ? w->users[id] : (geom2d_User){0};
}

/* Whether one item was added before another. Any item is before NONE. */
INLINE bool added_before(const World *w, ItemId a, ItemId b) {
  return b == NONE || w->items[a].serial < w->items[b].serial;
}

/* A key that sorts items in order of adding. Its low half is the id. */
INLINE uint64_t item_order(const World *w, ItemId id) {
  return (uint64_t)w->items[id].serial << 32 | id;
}

#endif
