/* A world and its items as Lua values.
 *
 * All of a world's memory is userdata, so the collector counts it and the world needs no finaliser.
 * It anchors one table, which holds each item at its index + 1, and its blocks of memory.
 *
 * Any allocation can run a finaliser that changes the world, as can reading a point. So a method
 * reads its other arguments and allocates first, and only then finds its item and makes its call.
 *
 * In all that follows, the world is at index 1 of the stack, and an item at index 2. */
#ifndef GEOM2D_LUA_WORLD_H
#define GEOM2D_LUA_WORLD_H

#include "../api/world.h"
#include "filter.h"

INLINE World *check_world(lua_State *L) {
  World *w = check_object(L, 1, WORLD);
  if (!LIKELY(!w->is_in_script_filter)) confirm_lock(L, w);
  return w;
}

/* A call that is only checked at first must not find out too late that it cannot be made. */
INLINE void check_unlocked(lua_State *L, Context *c, World *w) {
  if (!LIKELY(!world_is_locked(w))) ANSWER(L, c, confirm_unlocked(c, w), 1);
}

/* Makes an empty world, and inserts it at index 1. */
INTERNAL World *insert_world(lua_State *L);

/* Gives a world a block that a call has asked for. */
INTERNAL void give_userdata_room(lua_State *L, World *w, Room room);

/* Whether to make a call again, now that it has the room that it asked for. */
INLINE bool made_room(lua_State *L, World *w, const Context *c, Status status) {
  if (status == NEEDS_ROOM) give_userdata_room(L, w, ((const ScriptContext *)c)->room);
  return status == NEEDS_ROOM;
}

/* geom2d_world_add and geom2d_world_remove, which also keep the item's key and its value. The first
 * refuses the world if it has that key already. Each may raise a memory error. */
INTERNAL Status add_with_key(lua_State *L, Context *c, World *w, Key key, const Shape *s,
                             uint32_t layers, geom2d_User user, geom2d_Item *item);
INTERNAL Status remove_with_key(lua_State *L, Context *c, World *w, geom2d_Item item);

INLINE Key key_of_float(double x) {
  return key_of_bits(x == x ? LUA_TNUMBER : NO_KEY, bits_of(x + 0.0));
}

/* A Lua value's identity, as a table would see it. Nil, false and NaN get NO_KEY. */
ALWAYS_INLINE Key key_of(lua_State *L, int index) {
  enum { INTEGER_KEY = TEXT_KEY - 1 };
  int type = lua_type(L, index), is_integer;
  if (type == LUA_TNUMBER) {
    uint64_t bits = (uint64_t)to_integer(L, index, &is_integer);
    if (is_integer) return key_of_bits(INTEGER_KEY, bits);
    return key_of_float(lua_tonumber(L, index));
  }
  if (type == LUA_TSTRING) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    return key_of_text(text, length);
  }
  if (type <= LUA_TBOOLEAN) type = lua_toboolean(L, index) ? LUA_TBOOLEAN : NO_KEY;
  return key_of_bits((uint32_t)type, (uintptr_t)lua_topointer(L, index));
}

#define NOT_AN_ITEM "an item cannot be nil, false or NaN"

ALWAYS_INLINE Key check_key(lua_State *L) {
  Key key = key_of(L, 2);
  if (!LIKELY(key.type != NO_KEY)) argument_error(L, 2, NOT_AN_ITEM);
  return key;
}

/* The handle for an id. If no item has that, as for NONE, it is one that any call will refuse. */
INLINE geom2d_Item handle_if_any(const World *w, ItemId id) {
  return LIKELY(id < w->ids) ? item_handle(w, id) : (geom2d_Item){0, 0};
}

ALWAYS_INLINE geom2d_Item item_with_key(const World *w, Key key) {
  return handle_if_any(w, item_table_find(&w->table, &key));
}

ALWAYS_INLINE geom2d_Item find_item(lua_State *L, const World *w) {
  return item_with_key(w, check_key(L));
}

/* Pushes the world's table, and returns its index. */
INLINE int push_item_list(lua_State *L) {
  push_anchor(L, 1);
  return lua_gettop(L);
}

INLINE void push_item(lua_State *L, int list, geom2d_Item item) {
  /* The analyzer does not see that a list of pairs is a list of twice as many items. */
  /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
  lua_rawgeti(L, list, (int)item.index + 1);
}

/* To save a call, this leaves the table under the item. */
INLINE int push_one_item(lua_State *L, geom2d_Item item) {
  push_anchor(L, 1);
  push_item(L, -1, item);
  return 1;
}

#endif
