#include "module.h"

#include "build.h"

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

/* A method of a world, a mesh or a field drops the prefix that names its type. */
static void add_call(lua_State *L, unsigned owners, const char *name, lua_CFunction function) {
  if (owners & (ON(WORLD) | ON(NAVMESH) | ON(FIELD))) name = strchr(name, '_') + 1;
  add_function(L, owners, name, function);
}

/* The sizeof is there to fail for a call that C does not have. */
static void add_calls(lua_State *L) {
#define CALL(name, owners)                                                                         \
  add_call(L, owners, #name, bind_##name);                                                         \
  (void)sizeof(&geom2d_##name);
#define VECTOR_CALL(name) add_call(L, ON(GEOM2D_POINT), #name, bind_##name);
#define FAST(...)
#include "../api/calls.inc"
}

/* A state opens the module only once, so that a game that reloads its code can keep its shapes. The
 * registry knows this copy of the library by an address in it. That goes as a number, since LuaJIT
 * could raise over a light userdata, and as no whole one, since those are luaL_ref's. */
static void push_registry_key(lua_State *L) {
  static const char identity = 0;
  lua_pushnumber(L, (double)((uint64_t)(uintptr_t)&identity % (UINT64_C(1) << 52)) + 0.5);
}

/* Makes the shared table, and puts it in the registry. */
static int open_module(lua_State *L) {
  static void (*const parts[])(lua_State *) = {add_calls,    open_results, open_filter, open_hits,
                                               open_members, open_vectors, open_text,   open_worlds,
                                               open_crowd,   open_navmesh, open_engine};
  check_build(L);
  lua_settop(L, 0);
  lua_createtable(L, SHARED_LAST, 0);
  Module *module = lua_newuserdatauv(L, sizeof(Module), 0);
  module->filter_count = 0;
  module->worlds_made = 0;
  lua_rawseti(L, OPENING_SHARED, SHARED_MODULE);
  for (int type = 0; type < TYPE_COUNT; type++) open_type(L, module, type);
  lua_newtable(L);
  lua_rawseti(L, OPENING_SHARED, SHARED_MEMBERS + TYPE_COUNT);
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) parts[i](L);
  open_jit(L);
  push_registry_key(L);
  lua_pushvalue(L, OPENING_SHARED);
  lua_rawset(L, LUA_REGISTRYINDEX);
  return 0;
}

INTERNAL bool push_shared_table(lua_State *L) {
  push_registry_key(L);
  if (raw_get(L, LUA_REGISTRYINDEX) == LUA_TTABLE) return true;
  lua_pop(L, 1);
  return false;
}

INTERNAL bool try_push_shared_table(lua_State *L) {
  return push_shared_table(L) || (call_protected(L, open_module) == 0 && push_shared_table(L));
}

/* Each `require` gets a table of its own. */
int luaopen_geom2d(lua_State *L) {
  if (!push_shared_table(L)) {
    lua_pushcfunction(L, open_module);
    lua_call(L, 0, 0);
    push_shared_table(L);
  }
  lua_rawgeti(L, -1, SHARED_MEMBERS + TYPE_COUNT);
  push_table_copy(L, lua_gettop(L));
  lua_pushliteral(L, GEOM2D_VERSION);
  lua_setfield(L, -2, "_VERSION");
  return 1;
}
