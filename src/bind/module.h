/* Putting the module together. */
#ifndef GEOM2D_BIND_MODULE_H
#define GEOM2D_BIND_MODULE_H

#include "members.h"
#include "numbers.h"
#include "world_items.h"
#include "world_moving.h"
#include "world_queries.h"

/* Pushes the table that all functions share, and returns its index. */
static int push_shared(lua_State *L) {
  lua_createtable(L, SHARED_NESTING, 0);
  lua_newtable(L);
  lua_rawseti(L, -2, SHARED_HIT_METATABLE);
  lua_pushvalue(L, -1);
  lua_pushcclosure(L, run_writer, 1);
  lua_rawseti(L, -2, SHARED_WRITER);
  *(int *)lua_newuserdatauv(L, sizeof(int), 0) = 0;
  lua_rawseti(L, -2, SHARED_NESTING);
  return lua_gettop(L);
}

static void open_world(lua_State *L, int shared) {
  static const luaL_Reg metamethods[] = {
      {"__len", world_length}, {"__tostring", world_tostring}, {NULL, NULL}};
  int metatable = push_metatable(L, shared, WORLD);
  set_functions(L, shared, metatable, metamethods);
  lua_createtable(L, 0, 64); /* sparse, so that names seldom collide */
  set_functions(L, shared, metatable + 1, world_item_methods);
  set_functions(L, shared, metatable + 1, world_query_methods);
  set_functions(L, shared, metatable + 1, world_moving_methods);
  lua_setfield(L, metatable, "__index");
  lua_pop(L, 1);
}

static int module_type(lua_State *L) {
  const Shape *object = test_object(L, 1);
  lua_pushstring(L, object ? kind_names[object->kind] : NULL);
  return 1;
}

static const luaL_Reg module_functions[] = {
    {"world", new_world}, {"type", module_type}, {NULL, NULL}};

#endif
