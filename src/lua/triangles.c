/* triangulate and decompose. */
#include "../api/triangles.h"
#include "module.h"
#include "results.h"

static int write_triangles(lua_State *L, Call *call, const void *triangulation) {
  (void)call;
  const Triangulation *t = triangulation;
  if (t->inside == 0) return push_nil(L);
  lua_pushnil(L);
  push_vertices(L, lua_gettop(L), t->triangles.points, t->point_count);
  lua_createtable(L, 3 * (int)t->inside, 0);
  int indices = lua_gettop(L), length = 0;
  for (uint32_t first = 0; first < 4 * t->count; first += 4) {
    if (!edge_is_inside(&t->triangles, first)) continue;
    for (uint32_t e = first; e < first + 3; e++) {
      lua_pushinteger(L, (lua_Integer)edge_origin(&t->triangles, e) + 1);
      lua_rawseti(L, indices, ++length);
    }
  }
  return 2;
}

static int call_triangulate(lua_State *L) {
  const Shape *solid = check_shape(L, 1);
  Call call;
  Triangulation triangulation;
  ANSWER(L, &call, api_triangulate(open_call(L, &call), solid, &triangulation), 1);
  return deliver(L, &call, write_triangles, &triangulation);
}

static int write_pieces(lua_State *L, Call *call, const void *pieces) {
  uint32_t count = rings_count(pieces);
  if (count == 0) return push_nil(L);
  lua_createtable(L, (int)count, 0);
  for (uint32_t i = 0; i < count; i++) {
    push_rings_as(L, call, GEOM2D_POLYGON, pieces, i, 1);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

static int call_decompose(lua_State *L) {
  const Shape *solid = check_shape(L, 1);
  Call call;
  Rings pieces;
  ANSWER(L, &call, api_decompose(open_call(L, &call), solid, &pieces), 1);
  return deliver(L, &call, write_pieces, &pieces);
}

INTERNAL void open_triangles(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"triangulate", call_triangulate}, {"decompose", call_decompose}, {NULL, NULL}};
  add_functions(L, ON_MODULE | on_kinds(shape_is_solid), functions);
}
