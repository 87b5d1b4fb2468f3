#include "mistakes.h"

/* "`expected` expected, got table: `remedy`". */
NO_RETURN void remedy_error(lua_State *L, int arg, const char *expected, const char *remedy) {
  argument_error(
      L, arg, lua_pushfstring(L, "%s expected, got %s: %s", expected, type_name(L, arg), remedy));
}

#define STRETCH "scale takes one factor and a centre; to stretch, use transform(sx, 0, 0, sy, 0, 0)"

INTERNAL void refuse_two_factors(lua_State *L, int arg) {
  if (may_have_fields(lua_type(L, arg))) remedy_error(L, arg, "number", STRETCH);
  if (lua_isnumber(L, arg + 1) && !lua_isnumber(L, arg + 2))
    remedy_error(L, arg + 2, "number", STRETCH);
}

INTERNAL void refuse_size_for_filter(lua_State *L, int arg, bool has_out) {
  if (lua_type(L, arg) != LUA_TNUMBER) return;
  const Shape *s = test_shape(L, arg - 1);
  if (s && s->kind != GEOM2D_POINT) return;
  const char *remedy = "to search a box, pass geom2d.rect(x, y, w, h)";
  if (has_out) remedy_error(L, arg + 1, "table", remedy);
  uint32_t mask;
  const char *cause = read_mask(L, arg, &mask);
  if (cause) argument_error(L, arg, lua_pushfstring(L, "%s: %s", cause, remedy));
}

/* Whether a table is a point, and too short for a vertex list. */
static bool is_point_table(lua_State *L, int arg) {
  int top = lua_gettop(L);
  lua_len(L, arg);
  double length = lua_tonumber(L, -1);
  if (length == 0) lua_getfield(L, arg, "x");
  else if (length == 2 || length == 3) lua_geti(L, arg, 1);
  else lua_pushnil(L);
  bool is_point = lua_isnumber(L, -1);
  lua_settop(L, top);
  return is_point;
}

INTERNAL void refuse_loose_vertices(lua_State *L, int arg) {
  if (lua_isnoneornil(L, arg + 1)) return;
  if (lua_isnumber(L, arg))
    remedy_error(L, arg, "table", "put the numbers in one list, as in {x1, y1, x2, y2, ...}");
  const char *remedy = "put the points in one list, as in {p, q, r}";
  if (lua_istable(L, arg)) {
    if (is_point_table(L, arg))
      argument_error(L, arg, lua_pushfstring(L, "vertex list expected, got a point: %s", remedy));
    return;
  }
  const Shape *s = test_shape(L, arg);
  if (s ? s->kind == GEOM2D_POINT : may_have_fields(lua_type(L, arg)))
    remedy_error(L, arg, "table", remedy);
}

INTERNAL void refuse_shape_for_vertices(lua_State *L, int arg, bool closed) {
  const Shape *s = test_shape(L, arg);
  if (!s || s->kind == GEOM2D_POINT || !shape_is_bounded(s)) return;
  remedy_error(L, arg, "table",
               kind_has_outline(s->kind) ? "pass shape:vertices()"
               : shape_is_solid(s)       ? "pass geom2d.polygon(shape):vertices()"
               : closed                  ? "to give a segment some width, use offset"
                                         : "pass {shape:unpack()}");
}

INTERNAL void refuse_shape_for_rings(lua_State *L, int arg) {
  const Shape *s = test_shape(L, arg);
  if (s && s->kind == GEOM2D_POLYGON) remedy_error(L, arg, "table", "pass shape:rings()");
  refuse_shape_for_vertices(L, arg, true);
}

INTERNAL void refuse_table_for_tolerance(lua_State *L, int arg) {
  if (lua_istable(L, arg) && lua_rawlen(L, arg) == 0)
    remedy_error(L, arg, "number", "pass the tolerance itself, as in geom2d.polygon(solid, 0.1)");
  if (may_have_fields(lua_type(L, arg)))
    remedy_error(L, arg, "number", "to cut a hole in a solid, use difference");
}
