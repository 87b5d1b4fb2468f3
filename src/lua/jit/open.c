/* Starts LuaJIT's fast path, which is the Lua source in this folder. docs/design/luajit.md explains
 * it. This file gives that source its `host` table, whose fields runtime.lua lists. */
#include "../hits.h"
#include "../module.h"
#include "entries.h"
#include "libraries.h"

#if MAY_BE_LUAJIT
#include "source.inc"

/* Pushes the function for the text on top of the stack. It has no globals, so `getfenv` finds
 * nothing in it. */
static int host_compile(lua_State *L) {
  size_t length;
  const char *text = lua_tolstring(L, -1, &length);
  if (luaL_loadbuffer(L, text, length, "=geom2d")) lua_error(L);
  lua_newtable(L);
  lua_setfenv(L, -2);
  return 1;
}

/* The string library cannot be opened twice, and a script may have changed it. */
static int host_replace(lua_State *L) {
  luaL_gsub(L, luaL_checkstring(L, 1), luaL_checkstring(L, 2), luaL_checkstring(L, 3));
  return 1;
}

/* Takes a world and an item. Returns the table that holds the world's anchor, its count of items,
 * and the item's id if it has one; or nothing, if that is no world. */
static int host_identify(lua_State *L) {
  const World *w = test_object(L, 1, WORLD);
  if (!w) return 0;
  Key key = key_of(L, 2);
  ItemId id = item_table_find(&w->table, &key);
  lua_getfenv(L, 1);
  lua_pushnumber(L, w->count);
  if (id == NONE) return 2;
  lua_pushnumber(L, id);
  return 3;
}

static void set_shared_field(lua_State *L, const char *name, int shared) {
  lua_rawgeti(L, OPENING_SHARED, shared);
  lua_setfield(L, -2, name);
}

static void push_types(lua_State *L) {
  lua_newtable(L);
  for (int type = 0; type < TYPE_COUNT; type++) {
    lua_newtable(L);
    set_shared_field(L, "metatable", SHARED_METATABLES + type);
    set_shared_field(L, "members", SHARED_MEMBERS + type);
    if (type < KIND_COUNT) {
      set_number_field(L, "kind", type);
      set_number_field(L, "numbers", traits[type].numbers);
      set_number_field(L, "first_code", field_code((Kind)type, 0));
    }
    lua_setfield(L, -2, type_name_of(type));
  }
}

static void push_names(lua_State *L, const char *const *names, int count) {
  lua_newtable(L);
  for (int i = 0; i < count; i++) {
    lua_pushstring(L, names[i]);
    lua_rawseti(L, -2, i);
  }
}

/* Turns the table of libraries on top of the stack into the host. */
static void complete_host(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"compile", host_compile}, {"replace", host_replace}, {"identify", host_identify}};
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    push_function(L, functions[i].func, 0);
    lua_setfield(L, -2, functions[i].name);
  }
  set_shared_field(L, "module", SHARED_MEMBERS + TYPE_COUNT);
  lua_pushlightuserdata(L, NULL);
  lua_setfield(L, -2, "light_userdata");
  push_types(L);
  lua_setfield(L, -2, "types");
  set_entries(L);
  push_names(L, relation_names, RELATION_KINDS);
  lua_setfield(L, -2, "relations");
  push_names(L, response_names, GEOM2D_PASS_THROUGH + 1);
  lua_setfield(L, -2, "responses");
  set_shared_field(L, "hit_metatable", SHARED_RECORD_METATABLES + CAST_RECORD);
  set_shared_field(L, "contact_metatable", SHARED_RECORD_METATABLES + CONTACT_RECORD);
  const geom2d_WalkOptions defaults = GEOM2D_WALK_DEFAULTS;
  set_number_field(L, "default_up_x", defaults.up.x);
  set_number_field(L, "default_up_y", defaults.up.y);
  set_number_field(L, "default_slope", defaults.slope);
  set_number_field(L, "NO", GEOM2D_NO);
  set_number_field(L, "YES", GEOM2D_YES);
}

/* Runs a file with the host, which is on top of the stack. Code that only writes other code is not
 * worth compiling. */
static void run_file(lua_State *L, const char *const *lines, bool worth_compiling) {
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  for (; *lines; lines++) {
    luaL_addstring(&text, *lines);
    luaL_addchar(&text, '\n');
  }
  luaL_pushresult(&text);
  host_compile(L);
  if (!worth_compiling) never_compile(L);
  lua_pushvalue(L, -3);
  lua_call(L, 1, 0);
  lua_pop(L, 1);
}

INTERNAL void open_jit(lua_State *L) {
  int top = lua_gettop(L);
  luaL_checkstack(L, 2 * LUA_MINSTACK, "opening geom2d");
  bool enums_are_ints = sizeof(Kind) == sizeof(int32_t); /* as the Lua source takes them to be */
  if (enums_are_ints && push_private_libraries(L)) {
    complete_host(L);
    run_file(L, runtime_lua, true);
    run_file(L, items_lua, true);
    run_file(L, options_lua, true);
    run_file(L, lists_lua, true);
    run_file(L, marshal_lua, false);
    run_file(L, install_lua, false);
    lua_getfield(L, -1, "runtime");
    lua_getfield(L, -1, "forget");
    lua_rawseti(L, OPENING_SHARED, SHARED_FORGET);
  }
  lua_settop(L, top);
}

#endif
