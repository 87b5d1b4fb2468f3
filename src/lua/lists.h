/* Checking that a table is a list, and how long. */
#ifndef GEOM2D_LUA_LISTS_H
#define GEOM2D_LUA_LISTS_H

#include "arguments.h"

/* A list, and where an error should say that it is. */
typedef struct {
  int index; /* on the stack */
  int arg;
  uint32_t ring; /* 0 if it is the argument itself, or else its place in that list of rings */
  uint32_t length;
} LuaList;

INLINE LuaList list_in_argument(int arg) { return (LuaList){arg, arg, 0, 0}; }

NO_RETURN void list_error(lua_State *L, const LuaList *list, const char *cause) {
  argument_error(L, list->arg,
                 list->ring ? lua_pushfstring(L, "ring %d: %s", (int)list->ring, cause) : cause);
}

NO_RETURN void element_error(lua_State *L, const LuaList *list, uint32_t index, const char *cause) {
  list_error(L, list, lua_pushfstring(L, "at index %d: %s", (int)index, cause));
}

NO_RETURN void gap_error(lua_State *L, const LuaList *list, uint32_t index) {
  list_error(L, list, lua_pushfstring(L, "gap in the list at index %d", (int)index));
}

/* Sets the length, which may be `most` at the most. A few elements can make a huge length, and this
 * finds that out before room is made for them. */
INTERNAL void measure_list(lua_State *L, LuaList *list, uint32_t most, const char *too_long);

/* A list with a gap may give its length as where the gap starts, so this looks beyond that. */
INTERNAL void check_no_gap(lua_State *L, const LuaList *list);

#endif
