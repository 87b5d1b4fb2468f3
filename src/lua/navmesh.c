/* Navigation meshes: making one, and its methods. */
#include "../navmesh/navmesh.h"
#include "making.h"
#include "module.h"
#include "world.h"

INTERNAL int bind_navmesh(lua_State *L) {
  const Shape *area = check_shape(L, 1);
  double radius = optional_number(L, 2, 0);
  Making making;
  Navmesh *mesh;
  HAS_MADE(L, &making, geom2d_navmesh(open_for_navmesh(L, &making), area, radius, &mesh), 1, 2);
  return 1;
}

INTERNAL int bind_world_navmesh(lua_State *L) {
  World *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  double radius = optional_number(L, 3, 0);
  lua_settop(L, 4);
  Making making;
  Context *c = open_for_navmesh(L, &making);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, 4, c, &storage);
  Shape area;
  hold_shape(L, 2, given, &area);
  Navmesh *mesh;
  HAS_MADE(L, &making, geom2d_world_navmesh(c, w, &area, radius, filter, &mesh), 1, 2, 3);
  return 1;
}

INTERNAL int bind_navmesh_path(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec start = check_vec(L, &arg);
  const int second = arg;
  Vec goal = check_vec(L, &arg);
  check_out(L, arg);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Vecs, Vec, path);
  double length;
  if (ANSWER(L, c, geom2d_navmesh_path(c, mesh, start, goal, &path, &length), 1, 2, second)) {
    DELIVER_LIST(L, write_vertices, &path, arg);
    return 1 + push_number(L, length);
  }
  if (lua_istable(L, arg)) push_trimmed(L, arg, 0);
  return push_nil(L);
}

INTERNAL int bind_navmesh_nearest(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec point = check_vec(L, &arg), nearest;
  CONTEXT(c, L);
  bool found = ANSWER(L, c, geom2d_navmesh_nearest(c, mesh, point, &nearest), 1, 2);
  return found ? push_vec(L, nearest) : push_nil(L);
}

INTERNAL int bind_navmesh_shape(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  Making making;
  Shape made;
  RETURN_MADE(L, &making, geom2d_navmesh_shape(open_for_outline(L, &making), mesh, &made), made, 1);
}

static int navmesh_tostring(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  lua_pushfstring(L, "navmesh(%d vertices)", (int)mesh->vertex_count);
  return 1;
}

INTERNAL void open_navmesh(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__tostring", navmesh_tostring}, {NULL, NULL}};
  add_metamethods(L, ON(NAVMESH), metamethods);
}
