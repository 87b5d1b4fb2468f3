/* offset, simplify, hull and tiles. */
#include "../api/derived.h"
#include "lists.h"
#include "module.h"
#include "results.h"
#include "vertices.h"

static Join check_join(lua_State *L, int arg, int index) {
  static const char *const names[] = {
      [GEOM2D_ROUND] = "round", [GEOM2D_MITER] = "miter", [GEOM2D_BEVEL] = "bevel"};
  if (lua_isnil(L, index)) return GEOM2D_ROUND;
  size_t length = 0;
  const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : "";
  for (Join join = GEOM2D_ROUND; join <= GEOM2D_BEVEL; join++)
    if (strlen(names[join]) == length && !strcmp(name, names[join])) return join;
  option_error(L, arg, "join", "\"round\", \"miter\" or \"bevel\" expected");
  return GEOM2D_ROUND;
}

static int call_offset(lua_State *L) {
  static const char *const names[] = {"join", "limit", "tolerance", NULL};
  const Shape *s = check_shape(L, 1);
  double distance = check_number(L, 2);
  int join = check_options(L, 3, names), limit = join + 1, tolerance = join + 2;
  OffsetOptions options;
  options.join = check_join(L, 3, join);
  options.limit = number_option(L, 3, "limit", limit, DEFAULT_MITER_LIMIT);
  options.has_tolerance = !lua_isnil(L, tolerance);
  options.tolerance = number_option(L, 3, "tolerance", tolerance, 0);
  Call call;
  Rings rings;
  ANSWER(L, &call, api_offset(open_call(L, &call), s, distance, &options, &rings), 1, 2, 3);
  return deliver(L, &call, write_polygon, &rings);
}

static int write_polyline(lua_State *L, Call *call, const void *chain) {
  return push_rings_as(L, call, GEOM2D_POLYLINE, chain, 0, 1);
}

static int call_simplify(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  double tolerance = check_number(L, 2);
  Call call;
  Rings rings;
  ANSWER(L, &call, api_simplify(open_call(L, &call), s, tolerance, &rings), 1, 2);
  return deliver(L, &call, shape_is_solid(s) ? write_polygon : write_polyline, &rings);
}

static int call_hull(lua_State *L) {
  const Shape *s = test_shape(L, 1);
  if (!s && !lua_istable(L, 1)) type_error(L, 1, "vertex list or shape");
  Call call;
  Rings rings;
  uint32_t count = 0;
  const Vec *points = s ? NULL : push_points(L, 1, &count);
  open_call(L, &call);
  ANSWER(L, &call,
         s ? api_hull(&call, s, &rings) : api_hull_of_points(&call, points, count, &rings), 1);
  return deliver(L, &call, write_polygon, &rings);
}

/* Whether the value on top of the stack is a solid cell. */
static bool is_solid_cell(lua_State *L, const LuaList *cells, uint32_t index) {
  int type = lua_type(L, -1);
  if (type == LUA_TBOOLEAN) return lua_toboolean(L, -1);
  if (LIKELY(type == LUA_TNUMBER) || lua_isnumber(L, -1)) return lua_tonumber(L, -1) != 0;
  if (type == LUA_TNIL) gap_error(L, cells, index);
  if (type == LUA_TTABLE && lua_rawlen(L, -1) > 0)
    element_error(L, cells, index, "cell expected, got a list: put the rows end to end");
  return true;
}

/* Pushes a block with a 0 or 1 for each cell. Popping the cells in batches saves a call for each.
 */
static const bool *push_cells(lua_State *L, LuaList *cells) {
  enum { BATCH = 8 };
  measure_list(L, cells, MAX_COUNT, "more than 2^26 cells");
  check_no_gap(L, cells);
  bool *solid = lua_newuserdatauv(L, cells->length, 0);
  int top = lua_gettop(L);
  for (uint32_t i = 1; i <= cells->length; i++) {
    lua_geti(L, cells->index, i);
    solid[i - 1] = is_solid_cell(L, cells, i);
    if (i % BATCH == 0) lua_settop(L, top);
  }
  lua_settop(L, top);
  return solid;
}

static int call_tiles(lua_State *L) {
  if (!lua_istable(L, 1)) type_error(L, 1, "table");
  double columns = check_number(L, 2), width = check_number(L, 3), height = check_number(L, 4);
  LuaList cells = list_in_argument(1);
  const bool *solid = push_cells(L, &cells);
  Call call;
  Rings rings;
  ANSWER(L, &call,
         api_tiles(open_call(L, &call), solid, cells.length, columns, width, height, &rings), 1, 2,
         3, 4);
  return deliver(L, &call, write_polygon, &rings);
}

INTERNAL void open_outlines(lua_State *L) {
  add_function(L, ON_MODULE | on_kinds(shape_is_bounded), "offset", call_offset);
  add_function(L, ON_MODULE | on_kinds(can_be_simplified), "simplify", call_simplify);
  add_function(L, ON_MODULE, "hull", call_hull);
  add_function(L, ON_MODULE, "tiles", call_tiles);
}
