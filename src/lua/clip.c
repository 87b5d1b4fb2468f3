/* clip. */
#include "making.h"
#include "module.h"

/* Pushes a list of every other bare polyline from the list at an index, and finishes those. */
static void push_every_other(lua_State *L, int all, int first, size_t count) {
  lua_createtable(L, (int)count, 0);
  for (int i = 0; i < (int)count; i++) {
    lua_rawgeti(L, all, first + 2 * i);
    give_metatable(L, GEOM2D_POLYLINE);
    lua_rawseti(L, -2, i + 1);
  }
}

INTERNAL int bind_clip(lua_State *L) {
  const Shape *line = check_shape(L, 1), *solid = check_shape(L, 2);
  Making making;
  SHORT_LIST(geom2d_Shapes, Shape, inside);
  SHORT_LIST(geom2d_Shapes, Shape, outside);
  Status status = geom2d_clip(open_for_polylines(L, &making), line, solid, &inside, &outside);
  size_t inside_count = inside.count, outside_count = outside.count;
  const Outline *first_inside = inside_count ? inside.at->outline : NULL;
  GEOM2D_LIST_FREE(&inside);
  GEOM2D_LIST_FREE(&outside);
  HAS_MADE(L, &making, status, 1, 2);
  int all = lua_gettop(L); /* they are inside and outside by turns */
  bool starts_inside = false;
  if (first_inside) {
    lua_rawgeti(L, all, 1);
    starts_inside = ((const Shape *)lua_touserdata(L, -1))->outline == first_inside;
  }
  push_every_other(L, all, starts_inside ? 1 : 2, inside_count);
  push_every_other(L, all, starts_inside ? 2 : 1, outside_count);
  return 2;
}
