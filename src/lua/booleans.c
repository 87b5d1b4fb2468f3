/* union, intersection, difference, xor and parts. */
#include "../api/booleans.h"
#include "lists.h"
#include "module.h"
#include "results.h"

static int combine_arguments(lua_State *L, Operation operation) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  const void *extra = lua_touserdata(L, 3);
  luaL_argcheck(L, !extra || !is_shape(L, 3, extra, module_of(L)), 3,
                "only two shapes are taken: give a list of more to union");
  Call call;
  Rings rings;
  ANSWER(L, &call, api_combine(open_call(L, &call), a, b, operation, &rings), 1, 2);
  return deliver(L, &call, write_polygon, &rings);
}

/* Puts a plain table in place of a list whose metamethods could make or change shapes. */
static void make_list_plain(lua_State *L, const LuaList *list) {
  if (!lua_getmetatable(L, list->index)) return;
  lua_createtable(L, (int)list->length, 0);
  for (uint32_t i = 1; i <= list->length; i++) {
    lua_geti(L, list->index, i);
    lua_rawseti(L, -2, (int)i);
  }
  lua_replace(L, list->index);
}

/* Pushes an array of a list's shapes. No script runs once the first is read, so they stay alive. */
static const Shape **push_shape_array(lua_State *L, const LuaList *list) {
  const Shape **shapes = lua_newuserdatauv(L, list->length * sizeof(const Shape *), 0);
  const Module *module = module_of(L);
  int top = lua_gettop(L);
  for (uint32_t i = 0; i < list->length; i++, lua_settop(L, top)) {
    lua_rawgeti(L, list->index, (int)i + 1);
    shapes[i] = lua_touserdata(L, -1);
    if (LIKELY(shapes[i] && is_shape(L, top + 1, shapes[i], module))) continue;
    if (lua_isnil(L, top + 1)) gap_error(L, list, i + 1);
    element_error(L, list, i + 1, fault_text(L, top + 1, WRONG_KIND("shape")));
  }
  return shapes;
}

static int unite_list(lua_State *L) {
  LuaList list = list_in_argument(1);
  measure_list(L, &list, MAX_COUNT, "more than 2^26 shapes");
  check_no_gap(L, &list);
  make_list_plain(L, &list);
  const Shape **solids = push_shape_array(L, &list);
  Call call;
  Rings rings;
  Status status = api_unite(open_call(L, &call), solids, list.length, &rings);
  if (status == API_REFUSED && call.count) {
    lua_rawgeti(L, 1, (int)call.count);
    element_error(L, &list, call.count, fault_text(L, lua_gettop(L), call.cause));
  }
  ANSWER(L, &call, status, 1);
  return deliver(L, &call, write_polygon, &rings);
}

static int boolean_union(lua_State *L) {
  return lua_istable(L, 1) && lua_isnoneornil(L, 2) ? unite_list(L) : combine_arguments(L, UNION);
}

static int boolean_intersection(lua_State *L) { return combine_arguments(L, INTERSECTION); }
static int boolean_difference(lua_State *L) { return combine_arguments(L, DIFFERENCE); }
static int boolean_xor(lua_State *L) { return combine_arguments(L, SYMMETRIC_DIFFERENCE); }

static int write_parts(lua_State *L, Call *call, const void *rings) {
  const uint32_t *ends = call->found.items;
  lua_createtable(L, (int)call->found.count, 0);
  for (uint32_t i = 0, first = 0; i < call->found.count; first = ends[i++]) {
    push_rings_as(L, call, GEOM2D_POLYGON, rings, first, ends[i] - first);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static int boolean_parts(lua_State *L) {
  const Shape *solid = check_shape(L, 1);
  Call call;
  Rings rings;
  bool has_area = ANSWER(L, &call, api_parts(open_call(L, &call), solid, &rings), 1);
  return deliver(L, &call, has_area ? write_parts : write_polygon, &rings);
}

INTERNAL void open_booleans(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"union", boolean_union},           {"intersection", boolean_intersection},
      {"difference", boolean_difference}, {"xor", boolean_xor},
      {"parts", boolean_parts},           {NULL, NULL}};
  add_functions(L, ON_MODULE | on_kinds(shape_is_solid), functions);
}
