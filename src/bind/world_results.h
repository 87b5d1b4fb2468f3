/* Turning a query's slots into items, lists and hit tables.
 *
 * Slots go out of date once a finaliser can run. So tables for results are made before a query, and
 * writers turn every slot into its item before they allocate anything that could start a
 * collection. */
#ifndef GEOM2D_BIND_WORLD_RESULTS_H
#define GEOM2D_BIND_WORLD_RESULTS_H

#include "filter.h"

/* A list of results, and the argument that is the table for it. */
typedef struct {
  List list;
  const World *world;
  int out;
} Found;

INLINE List *found_open(Found *found, lua_State *L, int out, Query *q, size_t item_size) {
  make_out(L, out, 0);
  list_open(&found->list, &q->scratch, item_size);
  found->world = q->world;
  found->out = out;
  return &found->list;
}

static int push_counted(lua_State *L, const Found *found, size_t length) {
  push_trimmed(L, found->out, length);
  lua_pushinteger(L, (lua_Integer)found->list.count);
  return 2;
}

static int write_items(lua_State *L, const void *data) {
  const Found *found = data;
  const uint64_t *slots = found->list.items;
  int list = push_item_list(L);
  for (size_t i = 0; i < found->list.count; i++) {
    push_item(L, list, found->world, (uint32_t)slots[i]);
    lua_rawseti(L, found->out, (int)i + 1);
  }
  return push_counted(L, found, found->list.count);
}

static int write_item_pairs(lua_State *L, const void *data) {
  const Found *found = data;
  const uint64_t *keys = found->list.items;
  int list = push_item_list(L);
  for (size_t i = 0; i < 2 * found->list.count; i++) {
    push_item(L, list, found->world, (uint32_t)(keys[i / 2] >> (i % 2 ? 0 : 32)));
    lua_rawseti(L, found->out, (int)i + 1);
  }
  return push_counted(L, found, 2 * found->list.count);
}

/* Pushes the hit table at an index of `out`. One that an earlier call made is used again; it is
 * known by its metatable, so a user's own table is never overwritten. */
static void push_hit_table(lua_State *L, int out, int index, int metatable) {
  lua_rawgeti(L, out, index);
  if (lua_istable(L, -1) && lua_getmetatable(L, -1) && lua_rawequal(L, -1, metatable)) {
    lua_pop(L, 1);
    return;
  }
  lua_settop(L, metatable);
  lua_createtable(L, 0, 6);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawseti(L, out, index);
}

/* The items wait past the end of the list while the hit tables are made. */
static int write_item_hits(lua_State *L, const Found *found, bool with_t) {
  static const char *const names[] = {"t", "x", "y", "nx", "ny"};
  const ItemHit *hits = found->list.items;
  int count = (int)found->list.count, out = found->out, list = push_item_list(L);
  for (int i = 0; i < count; i++) {
    push_item(L, list, found->world, hits[i].slot);
    lua_rawseti(L, out, count + i + 1);
  }
  lua_rawgeti(L, SHARED, SHARED_HIT_METATABLE);
  for (int i = 0; i < count; i++) {
    Collision c = hits[i].collision;
    double values[] = {c.t, c.at.x, c.at.y, c.normal.x, c.normal.y};
    push_hit_table(L, out, i + 1, list + 1);
    lua_rawgeti(L, out, count + i + 1);
    lua_setfield(L, -2, "item");
    for (int k = 0; k < 5; k++) {
      if (k > 0 || with_t) push_number(L, values[k]);
      else lua_pushnil(L);
      lua_setfield(L, -2, names[k]);
    }
    lua_pop(L, 1);
  }
  return push_counted(L, found, (size_t)count);
}

static int write_hits(lua_State *L, const void *found) { return write_item_hits(L, found, true); }
static int write_contacts(lua_State *L, const void *found) {
  return write_item_hits(L, found, false);
}

INLINE int push_found_item(lua_State *L, const Query *q, uint32_t slot) {
  if (slot == NONE) return push_nil(L);
  push_anchor(L, 1);
  push_item(L, -1, q->world, slot);
  return 1;
}

#endif
