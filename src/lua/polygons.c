/* offset, simplify, hull, fill and tiles. */
#include "lists.h"
#include "making.h"
#include "mistakes.h"
#include "module.h"
#include "vertices.h"

static geom2d_Join check_join(lua_State *L, int arg, int index) {
  static const char *const names[] = {
      [GEOM2D_ROUND] = "round", [GEOM2D_MITER] = "miter", [GEOM2D_BEVEL] = "bevel", NULL};
  int join = lua_isnil(L, index) ? GEOM2D_ROUND : place_of_key(L, index, names);
  if (join < 0) option_error(L, arg, "join", "\"round\", \"miter\" or \"bevel\" expected");
  return (geom2d_Join)join;
}

static double positive_option(lua_State *L, int arg, const char *name, int index) {
  return lua_isnil(L, index) ? 0 : not_default(number_option(L, arg, name, index, 0));
}

INTERNAL int bind_offset(lua_State *L) {
  static const char *const names[] = {"join", "limit", "tolerance", NULL};
  const Shape *s = check_shape(L, 1);
  double distance = check_number(L, 2);
  int first = check_options(L, 3, names);
  geom2d_OffsetOptions options;
  options.join = check_join(L, 3, first);
  options.limit = positive_option(L, 3, "limit", first + 1);
  options.tolerance = positive_option(L, 3, "tolerance", first + 2);
  Making making;
  Shape made;
  Status status = geom2d_offset(open_for_outline(L, &making), s, distance, &options, &made);
  RETURN_MADE(L, &making, status, made, 1, 2, 3);
}

INTERNAL int bind_simplify(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  double tolerance = check_number(L, 2);
  Making making;
  Shape made;
  Status status = geom2d_simplify(open_for_outline(L, &making), s, tolerance, &made);
  RETURN_MADE(L, &making, status, made, 1, 2);
}

INTERNAL int bind_hull(lua_State *L) {
  const Shape *s = test_shape(L, 1);
  if (!s && !lua_istable(L, 1)) {
    refuse_loose_vertices(L, 1);
    type_error(L, 1, "vertex list or shape");
  }
  uint32_t count = 0;
  const Vec *points = s ? NULL : push_points(L, 1, &count);
  Making making;
  Context *c = open_for_outline(L, &making);
  Shape made;
  Status status = s ? geom2d_hull(c, s, &made) : geom2d_hull_of_points(c, points, count, &made);
  RETURN_MADE(L, &making, status, made, 1);
}

INTERNAL int bind_fill(lua_State *L) {
  refuse_loose_vertices(L, 1);
  refuse_shape_for_rings(L, 1);
  return push_filled_outline(L, 1) ? wrap_outline(L, GEOM2D_POLYGON) : push_nil(L);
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

/* Pushes a block with a bool for each cell. Popping cells in batches saves a call each. */
static const bool *push_cells(lua_State *L, LuaList *cells) {
  enum { BATCH = 8 };
  measure_list(L, cells, MAX_COUNT, TOO_MANY_CELLS);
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

INTERNAL int bind_tiles(lua_State *L) {
  if (!lua_istable(L, 1)) type_error(L, 1, "table");
  uint32_t columns = count_or_too_many(check_number(L, 2));
  double width = check_number(L, 3), height = check_number(L, 4);
  LuaList cells = list_in_argument(1);
  const bool *solid = push_cells(L, &cells);
  Making making;
  Shape made;
  Status status = geom2d_tiles(open_for_outline(L, &making), solid, cells.length, columns, width,
                               height, &made);
  RETURN_MADE(L, &making, status, made, 1, 1, 2, 3, 4);
}
