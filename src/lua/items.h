/* A world and its items as Lua values.
 *
 * All of a world's memory is userdata, so the collector counts it and the world needs no finaliser.
 * It anchors one table, which holds each item at its id + 1, and the two blocks of memory.
 *
 * Any allocation can run a finaliser that changes the world, as can reading a point. So a method
 * reads its other arguments and allocates first, and only then finds its item and makes its call.
 */
#ifndef GEOM2D_LUA_ITEMS_H
#define GEOM2D_LUA_ITEMS_H

#include "../api/world.h"
#include "filter.h"

enum { ITEMS_BLOCK = 0, OUTLINES_BLOCK = -1 };

/* The world in argument 1. */
INLINE World *check_world(lua_State *L) {
  World *w = check_object(L, 1, WORLD);
  if (!LIKELY(!w->locked)) confirm_lock(L, w);
  return w;
}

INLINE Key key_of_float(double x) {
  return key_of_bits(x == x ? LUA_TNUMBER : NO_KEY, bits_of(tidy(x)));
}

/* A Lua value's identity, as a table would see it. Nil, false and NaN are no items, and get NO_KEY.
 */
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

ALWAYS_INLINE Key check_key(lua_State *L, int arg) {
  Key key = key_of(L, arg);
  if (!LIKELY(key.type != NO_KEY)) argument_error(L, arg, "an item cannot be nil, false or NaN");
  return key;
}

/* The id of the item in argument 2, or NONE, which any call will refuse. */
ALWAYS_INLINE ItemId find_item(lua_State *L, const World *w) {
  Key key = check_key(L, 2);
  return api_world_find(w, &key);
}

/* Pushes the table of the world in argument 1, and returns its index. */
INLINE int push_item_list(lua_State *L) {
  push_anchor(L, 1);
  return lua_gettop(L);
}

INLINE void push_item(lua_State *L, int list, ItemId id) { lua_rawgeti(L, list, (int)id + 1); }

/* Pushes a call's `item` and some of its numbers, or nil if it found none. Returns how many values.
 */
INLINE int push_found_item(lua_State *L, const Call *call, bool found, uint32_t numbers) {
  if (!found) return push_nil(L);
  push_anchor(L, 1);
  push_item(L, -1, call->item);
  return 1 + push_numbers(L, call, numbers);
}

/* Reads a ray, a segment, or a segment's constructor arguments, and steps past it. Any other shape
 * is left for the call to refuse. It returns a copy, which a filter cannot change. */
ALWAYS_INLINE Shape check_cast(lua_State *L, int *arg) {
  const Shape *given = lua_touserdata(L, *arg) ? test_shape(L, *arg) : NULL;
  Shape cast = {.kind = GEOM2D_SEGMENT};
  if (given && given->kind != GEOM2D_POINT) {
    shape_copy(&cast, given);
    ++*arg;
  } else {
    cast.points[0] = check_vec(L, arg);
    cast.points[1] = check_vec(L, arg);
  }
  return cast;
}

#endif
