/* clip. */
#include "making.h"
#include "module.h"

INTERNAL int bind_clip(lua_State *L) {
  const Shape *line = check_shape(L, 1), *solid = check_shape(L, 2);
  Making making;
  SHORT_LIST(geom2d_Shapes, Shape, inside);
  SHORT_LIST(geom2d_Shapes, Shape, outside);
  Status status = geom2d_clip(open_for_polylines(L, &making), line, solid, &inside, &outside);
  bool is_empty = inside.count + outside.count == 0;
  const Outline *first_inside = inside.count ? inside.at->outline : NULL;
  GEOM2D_LIST_FREE(&inside);
  GEOM2D_LIST_FREE(&outside);
  HAS_MADE(L, &making, status, 1, 2);
  if (is_empty) {
    lua_newtable(L);
    lua_newtable(L);
    return 2;
  }
  /* The list with the start of the line was pushed first. */
  lua_rawgeti(L, -2, 1);
  bool starts_inside = ((const Shape *)lua_touserdata(L, -1))->outline == first_inside;
  lua_pop(L, 1);
  if (!starts_inside) lua_insert(L, -2);
  finish_shapes(L, -2, GEOM2D_POLYLINE);
  finish_shapes(L, -1, GEOM2D_POLYLINE);
  return 2;
}
