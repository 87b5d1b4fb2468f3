/* Navigation meshes: making one, and its methods. */
#include "../api/navmesh.h"
#include "filter.h"
#include "items.h"
#include "module.h"

static int write_navmesh(lua_State *L, Call *call, const void *unused) {
  (void)unused;
  void *memory = push_object(L, NAVMESH, api_navmesh_bytes(call));
  ANSWER(L, call, api_navmesh_finish(call, memory), 1);
  return 1;
}

static int call_navmesh(lua_State *L) {
  const Shape *area = check_shape(L, 1);
  double radius = optional_number(L, 2, 0);
  Call call;
  ANSWER(L, &call, api_navmesh_draft(open_call(L, &call), area, radius), 1, 2);
  return deliver(L, &call, write_navmesh, NULL);
}

static int world_method_navmesh(lua_State *L) {
  World *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  double radius = optional_number(L, 3, 0);
  lua_settop(L, 4);
  Request request;
  Call *call = check_filter(L, 4, &request);
  Shape area = hold_shape(L, 2, given);
  ANSWER(L, call, api_world_navmesh_draft(call, w, &area, radius, request.mask), 1, 2, 3, 4);
  return deliver(L, call, write_navmesh, NULL);
}

static int write_path(lua_State *L, Call *call, const void *out) {
  write_vertices(L, call, out);
  return 1 + push_numbers(L, call, 1);
}

static int navmesh_method_path(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec start = check_vec(L, &arg);
  const int second = arg;
  Vec goal = check_vec(L, &arg);
  check_out(L, arg);
  Call call;
  Status status = api_navmesh_path(open_call(L, &call), mesh, start.x, start.y, goal.x, goal.y);
  if (ANSWER(L, &call, status, 1, 2, second)) return deliver(L, &call, write_path, &arg);
  if (lua_istable(L, arg)) push_trimmed(L, arg, 0);
  return push_nil(L);
}

static int navmesh_method_nearest(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  int arg = 2;
  Vec p = check_vec(L, &arg);
  Call call;
  bool found = ANSWER(L, &call, api_navmesh_nearest(open_call(L, &call), mesh, p.x, p.y), 1, 2);
  return found ? push_numbers(L, &call, 2) : push_nil(L);
}

static int navmesh_method_shape(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  Call call;
  Rings rings;
  ANSWER(L, &call, api_navmesh_shape(open_call(L, &call), mesh, &rings), 1);
  return deliver(L, &call, write_polygon, &rings);
}

static int navmesh_metamethod_tostring(lua_State *L) {
  const Navmesh *mesh = check_object(L, 1, NAVMESH);
  lua_pushfstring(L, "navmesh(%d vertices)", (int)mesh->vertex_count);
  return 1;
}

INTERNAL void open_navmesh(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__tostring", navmesh_metamethod_tostring}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"path", navmesh_method_path},
                                     {"nearest", navmesh_method_nearest},
                                     {"shape", navmesh_method_shape},
                                     {NULL, NULL}};
  add_metamethods(L, ON(NAVMESH), metamethods);
  add_functions(L, ON(NAVMESH), methods);
  add_function(L, ON_MODULE, "navmesh", call_navmesh);
  add_function(L, ON(WORLD), "navmesh", world_method_navmesh);
}
