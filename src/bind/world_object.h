/* A world as a Lua object.
 *
 * All its memory is userdata, so the collector counts it and the world needs no finaliser. It
 * anchors one table: index 0 holds the block of memory, and index slot + 1 the item or, for a shape
 * with an outline, the outline's userdata, which in turn anchors the item.
 *
 * Any allocation can run a finaliser that changes the world. So a method allocates first, and only
 * then looks at the world and changes it. */
#ifndef GEOM2D_BIND_WORLD_OBJECT_H
#define GEOM2D_BIND_WORLD_OBJECT_H

#include "../world/world.h"
#include "item_table.h"
#include "results.h"

typedef struct {
  uint32_t kind, tag;
  World world;
  ItemTable table;
  int filters; /* how many are running, during which the world cannot change */
} WorldObject;

INLINE WorldObject *check_world(lua_State *L) {
  return (WorldObject *)(void *)check_kind(L, 1, WORLD);
}

INLINE WorldObject *check_changeable_world(lua_State *L) {
  WorldObject *w = check_world(L);
  if (w->filters) luaL_error(L, "cannot change a world from inside its own filter");
  return w;
}

/* The slot of the item in argument 2, or NONE. */
ALWAYS_INLINE uint32_t find_item(lua_State *L, const WorldObject *w) {
  Key key = key_of(L, 2);
  return item_table_find(&w->table, &key);
}

static void check_is_item(lua_State *L) {
  if (key_of(L, 2).type == 0) argument_error(L, 2, "an item cannot be nil, false or NaN");
}

INLINE uint32_t check_item(lua_State *L, const WorldObject *w) {
  uint32_t slot = find_item(L, w);
  if (LIKELY(slot != NONE)) return slot;
  check_is_item(L);
  argument_error(L, 2, "item is not in the world");
}

/* Pushes the table of the world in argument 1, and returns its index. */
INLINE int push_item_list(lua_State *L) {
  push_anchor(L, 1);
  return lua_gettop(L);
}

INLINE void push_item(lua_State *L, int list, const World *w, uint32_t slot) {
  lua_rawgeti(L, list, (int)slot + 1);
  if (LIKELY(slot >= w->slots || !slot_is_used(w, slot) || !kind_has_outline(w->shapes[slot].kind)))
    return;
  push_anchor(L, -1);
  lua_replace(L, -2);
}

/* Closes the gaps that removals left, into the table and memory at these indices. */
static void pack_into(lua_State *L, WorldObject *w, int list, void *memory, uint32_t capacity) {
  int old = push_item_list(L);
  bool in_place = lua_rawequal(L, old, list);
  for (uint32_t slot = 0, count = 0; slot < w->world.slots; slot++) {
    if (!slot_is_used(&w->world, slot)) continue;
    lua_rawgeti(L, old, (int)slot + 1);
    lua_rawseti(L, list, (int)++count);
  }
  for (uint32_t slot = w->world.count; in_place && slot < w->world.slots; slot++) {
    lua_pushnil(L);
    lua_rawseti(L, list, (int)slot + 1);
  }
  lua_pop(L, 1);
  item_table_pack(&w->table, w->world.slots, memory, capacity);
  world_pack(&w->world, (char *)memory + item_table_bytes(capacity), capacity);
}

/* Moves the world to memory that fits its items, with a quarter to spare. */
static void resize_world(lua_State *L, WorldObject *w) {
  uint32_t capacity = w->world.count + w->world.count / 4 + 16;
  lua_createtable(L, (int)capacity, 1);
  int list = lua_gettop(L);
  void *memory = lua_newuserdatauv(L, item_table_bytes(capacity) + world_bytes(capacity), 0);
  lua_rawseti(L, list, 0);
  if (w->world.count < capacity) {
    pack_into(L, w, list, memory, capacity);
    lua_pushvalue(L, list);
    replace_anchor(L, 1);
  }
  lua_settop(L, list - 1);
}

/* Makes sure that there is a free slot. A world whose items come and go is packed where it is. */
static void make_room(lua_State *L, WorldObject *w) {
  const World *world = &w->world;
  while (world->slots == world->capacity) {
    if (world->count + world->count / 8 >= world->capacity) {
      resize_world(L, w);
    } else {
      pack_into(L, w, push_item_list(L), w->table.keys, world->capacity);
      lua_pop(L, 1);
    }
  }
}

INLINE bool is_oversized(const World *w) { return w->capacity > 256 && w->count < w->capacity / 2; }

static int new_world(lua_State *L) {
  WorldObject *w = (WorldObject *)(void *)push_object(L, WORLD, sizeof(WorldObject));
  *w = (WorldObject){.kind = w->kind, .tag = w->tag};
  lua_insert(L, 1);
  lua_settop(L, 1);
  lua_pushnil(L);
  set_anchor(L, 1);
  resize_world(L, w);
  return 1;
}

#endif
