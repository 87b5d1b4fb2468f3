/* Checking that a table is a list, and how long. */
#ifndef GEOM2D_BIND_LISTS_H
#define GEOM2D_BIND_LISTS_H

#include "arguments.h"

NO_RETURN void gap_error(lua_State *L, int arg, uint32_t index) {
  argument_error(L, arg, lua_pushfstring(L, "gap in the list at index %d", (int)index));
}

static bool is_gap(lua_State *L, int arg, uint32_t index) {
  lua_geti(L, arg, index);
  bool gap = lua_isnil(L, -1);
  lua_pop(L, 1);
  return gap;
}

/* The length of the list in an argument, which may be `most` at the most. */
static uint32_t check_list(lua_State *L, int arg, uint32_t most, const char *too_long) {
  if (!lua_istable(L, arg)) type_error(L, arg, "table");
  lua_len(L, arg);
  double length = lua_isnumber(L, -1) ? lua_tonumber(L, -1) : -1;
  lua_pop(L, 1);
  if (length > most) argument_error(L, arg, too_long);
  if (!(length >= 0) || length != (uint32_t)length)
    argument_error(L, arg, "length is not a whole number");
  return (uint32_t)length;
}

/* A few elements can make a huge length. This finds that out before room is made for them. */
static void check_not_sparse(lua_State *L, int arg, uint32_t length) {
  for (uint32_t i = 1; length > 4096 && i <= 64; i++) {
    if (!is_gap(L, arg, length / 64 * i - 1)) continue;
    uint32_t first = 1;
    while (first < length && !is_gap(L, arg, first)) first++;
    gap_error(L, arg, first);
  }
}

/* A list with a gap may give its length as where the gap starts, so this looks for what is beyond.
 * In a long list it looks only past the last element, which costs nothing. */
static void check_no_gap(lua_State *L, int arg, uint32_t length) {
  lua_rawgeti(L, arg, (int)length);
  bool from_last = length > 64 && !lua_isnil(L, -1);
  lua_pop(L, 1);
  if (from_last) lua_pushinteger(L, length);
  else lua_pushnil(L);
  for (; lua_next(L, arg); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TNUMBER && lua_tonumber(L, -2) > length)
      gap_error(L, arg, length + 1);
}

/* The error for a list's element. */
NO_RETURN void element_error(lua_State *L, int arg, uint32_t index, const char *cause) {
  argument_error(L, arg, lua_pushfstring(L, "at index %d: %s", (int)index, cause));
}

#endif
