#include "module.h"

#include "build.h"
#include "filter.h"
#include "hits.h"

static int module_type(lua_State *L) {
  int type = type_of(L, 1);
  lua_pushstring(L, type < 0 ? NULL : type_name_of(type));
  return 1;
}

/* Gives a type a table of members, and a metatable that looks in it. */
static void open_type(lua_State *L, Module *module, int type) {
  lua_newtable(L);
  module->metatables[type] = lua_topointer(L, -1);
  lua_pushfstring(L, "geom2d.%s", type_name_of(type));
  lua_setfield(L, -2, "__name");
  lua_createtable(L, 0, 64); /* sparse, so that names seldom collide */
  lua_pushvalue(L, -1);
  lua_rawseti(L, OPENING_SHARED, SHARED_MEMBERS + type);
  lua_setfield(L, -2, "__index");
  lua_rawseti(L, OPENING_SHARED, SHARED_METATABLES + type);
}

static int open_module(lua_State *L) {
  static void (*const parts[])(lua_State *) = {
      open_results, open_filters, open_hits,     open_constructors, open_methods,   open_members,
      open_vectors, open_text,    open_verbs,    open_numbers,      open_world,     open_queries,
      open_moving,  open_light,   open_booleans, open_outlines,     open_triangles, open_navmesh};
  lua_createtable(L, SHARED_LAST, 0);
  Module *module = lua_newuserdatauv(L, sizeof(Module), 0);
  module->filter_count = 0;
  module->worlds_made = 0;
  lua_rawseti(L, OPENING_SHARED, SHARED_MODULE);
  for (int type = 0; type < TYPE_COUNT; type++) open_type(L, module, type);
  lua_newtable(L);
  lua_rawseti(L, OPENING_SHARED, SHARED_MEMBERS + TYPE_COUNT);
  add_function(L, ON_MODULE, "type", module_type);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) parts[i](L);
  open_jit(L);
  lua_rawgeti(L, OPENING_SHARED, SHARED_MEMBERS + TYPE_COUNT);
  return 1;
}

/* Pushes the table of the module's functions. A state makes them only once, so that a game that
 * reloads its code can keep its shapes. The registry knows this copy of the library by an address
 * in it. */
static void push_module_functions(lua_State *L) {
  static const char identity = 0;
  const char *key = lua_pushfstring(L, "geom2d %p", (const void *)&identity);
  lua_getfield(L, LUA_REGISTRYINDEX, key);
  if (lua_istable(L, -1)) return;
  lua_pushcfunction(L, open_module);
  lua_call(L, 0, 1);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, key);
}

int luaopen_geom2d(lua_State *L) {
  check_build(L);
  push_module_functions(L);
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, -3); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
  set_version(L, lua_gettop(L));
  return 1;
}
