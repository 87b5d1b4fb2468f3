#include "lists.h"

static bool is_gap(lua_State *L, const LuaList *list, uint32_t index) {
  lua_geti(L, list->index, index);
  bool gap = lua_isnil(L, -1);
  lua_pop(L, 1);
  return gap;
}

/* Samples a long list. */
static void check_not_sparse(lua_State *L, const LuaList *list) {
  for (uint32_t i = 1; list->length > 4096 && i <= 64; i++) {
    if (!is_gap(L, list, list->length / 64 * i - 1)) continue;
    uint32_t first = 1;
    while (first < list->length && !is_gap(L, list, first)) first++;
    gap_error(L, list, first);
  }
}

INTERNAL void measure_list(lua_State *L, LuaList *list, uint32_t most, const char *too_long) {
  if (!lua_istable(L, list->index))
    list_error(L, list, lua_pushfstring(L, "table expected, got %s", type_name(L, list->index)));
  lua_len(L, list->index);
  double length = lua_isnumber(L, -1) ? lua_tonumber(L, -1) : -1;
  lua_pop(L, 1);
  if (length > most) list_error(L, list, too_long);
  if (!(length >= 0) || length != (uint32_t)length)
    list_error(L, list, "length is not a whole number");
  list->length = (uint32_t)length;
  check_not_sparse(L, list);
}

/* In a long list it looks only past the last element, which costs nothing. */
INTERNAL void check_no_gap(lua_State *L, const LuaList *list) {
  lua_rawgeti(L, list->index, (int)list->length);
  bool from_last = list->length > 64 && !lua_isnil(L, -1);
  lua_pop(L, 1);
  if (from_last) lua_pushinteger(L, list->length);
  else lua_pushnil(L);
  for (; lua_next(L, list->index); lua_pop(L, 1))
    if (lua_type(L, -2) == LUA_TNUMBER && lua_tonumber(L, -2) > list->length)
      gap_error(L, list, list->length + 1);
}
