/* union, intersection, difference, xor and parts. */
#include "lists.h"
#include "making.h"
#include "module.h"

static int combine_arguments(lua_State *L, Status (*operation)(Context *, const Shape *,
                                                               const Shape *, Shape *)) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  const void *extra = lua_touserdata(L, 3);
  luaL_argcheck(L, !extra || !is_shape(L, 3, extra, module_of(L)), 3,
                "only two shapes are taken: give a list of more to union");
  Making making;
  Shape made;
  RETURN_MADE(L, &making, operation(open_for_outline(L, &making), a, b, &made), made, 1, 2);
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

/* Pushes an array of a list's shapes. No script runs from when the first is read until the union
 * has read them all, so their outlines stay alive. */
static const Shape *push_shape_array(lua_State *L, const LuaList *list) {
  Shape *shapes = lua_newuserdatauv(L, list->length * sizeof(Shape), 0);
  const Module *module = module_of(L);
  int top = lua_gettop(L);
  for (uint32_t i = 0; i < list->length; i++, lua_settop(L, top)) {
    lua_rawgeti(L, list->index, (int)i + 1);
    const Shape *s = lua_touserdata(L, -1);
    if (!LIKELY(s && is_shape(L, top + 1, s, module))) {
      if (lua_isnil(L, top + 1)) gap_error(L, list, i + 1);
      element_error(L, list, i + 1, fault_text(L, top + 1, "shape expected, got %s"));
    }
    shape_copy(&shapes[i], s);
  }
  return shapes;
}

static int unite_list(lua_State *L) {
  LuaList list = list_in_argument(1);
  measure_list(L, &list, MAX_COUNT, TOO_MANY_SHAPES);
  check_no_gap(L, &list);
  make_list_plain(L, &list);
  const Shape *solids = push_shape_array(L, &list);
  Making making;
  Context *c = open_for_outline(L, &making);
  Shape made;
  Status status = geom2d_union_all(c, solids, list.length, &made);
  if (status == GEOM2D_INVALID && c->element)
    element_error(L, &list, (uint32_t)c->element, c->message);
  RETURN_MADE(L, &making, status, made, 1);
}

INTERNAL int bind_union(lua_State *L) {
  return lua_istable(L, 1) && lua_isnoneornil(L, 2) ? unite_list(L)
                                                    : combine_arguments(L, geom2d_union);
}

INTERNAL int bind_intersection(lua_State *L) { return combine_arguments(L, geom2d_intersection); }
INTERNAL int bind_difference(lua_State *L) { return combine_arguments(L, geom2d_difference); }
INTERNAL int bind_xor(lua_State *L) { return combine_arguments(L, geom2d_xor); }

INTERNAL int bind_parts(lua_State *L) {
  const Shape *solid = check_shape(L, 1);
  Making making;
  LOCAL_LIST(geom2d_Shapes, Shape, parts);
  Status status = geom2d_parts(open_for_polygons(L, &making), solid, &parts);
  return finish_polygons(L, &making, status, &parts);
}
