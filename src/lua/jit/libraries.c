#include "libraries.h"

#if MAY_BE_LUAJIT
/* These are from lualib.h, which Defold's SDK leaves out. */
LUALIB_API int luaopen_base(lua_State *L);
LUALIB_API int luaopen_table(lua_State *L);
LUALIB_API int luaopen_debug(lua_State *L);

/* LuaJIT 2.0 cannot compile debug.getmetatable. */
enum { FIRST_FAST_VERSION = 20100 };

/* LuaJIT's LUA_GCISRUNNING. The headers may be those of plain Lua 5.1. */
enum { COLLECTOR_IS_RUNNING = 9 };

/* Pushes a raw field of a table, or nil if that is no table, and returns its type. */
static int push_raw_field(lua_State *L, int table, const char *name) {
  lua_pushvalue(L, table);
  lua_pushstring(L, name);
  if (lua_istable(L, -2)) lua_rawget(L, -2);
  else lua_pop(L, 1), lua_pushnil(L);
  lua_remove(L, -2);
  return lua_type(L, -1);
}

static bool compiler_is_on(lua_State *L, int loaded) {
  push_raw_field(L, loaded, "jit");
  push_raw_field(L, -1, "version_num");
  return lua_tonumber(L, -1) >= FIRST_FAST_VERSION &&
         push_raw_field(L, -2, "status") == LUA_TFUNCTION && !lua_pcall(L, 0, 1, 0) &&
         lua_toboolean(L, -1);
}

/* Whether the value on top of the stack is the FFI, and not a stand-in that a program has made. */
static bool is_ffi(lua_State *L) {
  push_raw_field(L, -1, "cast");
  push_raw_field(L, -2, "copy");
  bool found = lua_iscfunction(L, -1) && lua_iscfunction(L, -2);
  lua_pop(L, 2);
  return found;
}

/* LuaJIT goes on using parts of the FFI's table, and crashes if that is collected. */
static void keep_for_good(lua_State *L) {
  lua_pushvalue(L, -1);
  luaL_ref(L, LUA_REGISTRYINDEX);
}

/* Opens the FFI and pushes it, or pushes nil if it is open already. Opening it twice would corrupt
 * every cdata, and only the parser can tell: it opens the FFI, once, for a 64-bit literal. */
static void push_new_ffi(lua_State *L) {
  lua_newtable(L);
  keep_for_good(L);
  lua_pushvalue(L, -1);
  lua_setfield(L, LUA_REGISTRYINDEX, "_LOADED");
  if (luaL_loadstring(L, "return 0LL") == LUA_ERRMEM) lua_error(L);
  lua_getfield(L, -2, "ffi");
}

/* Opens the libraries into a new table of globals, and returns it. It leaves the state with that
 * table, and with new ones for loaded modules and their loaders. Argument 1 says whether to
 * open the FFI too. */
static int open_libraries(lua_State *L) {
  enum { WANTS_FFI = 1, LOADED, PRELOAD, GLOBALS };
  static const lua_CFunction openers[] = {luaopen_base, luaopen_table, luaopen_debug};
  static const char *const extensions[] = {"table.new", "table.clear"};
  for (int table = LOADED; table <= GLOBALS; table++) {
    lua_newtable(L);
    lua_pushvalue(L, table);
    if (table == GLOBALS) lua_replace(L, LUA_GLOBALSINDEX);
    else lua_setfield(L, LUA_REGISTRYINDEX, table == LOADED ? "_LOADED" : "_PRELOAD");
  }
  for (size_t i = 0; i < sizeof openers / sizeof *openers; i++) {
    lua_pushcfunction(L, openers[i]);
    lua_call(L, 0, 0);
  }
  for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
    lua_getfield(L, PRELOAD, extensions[i]);
    lua_call(L, 0, 0);
  }
  if (lua_toboolean(L, WANTS_FFI)) {
    push_new_ffi(L);
    lua_setfield(L, GLOBALS, "ffi");
  }
  lua_settop(L, GLOBALS);
  return 1;
}

/* Pushes what open_libraries returns, and gives the state its own tables back. The collector is
 * stopped meanwhile, as a finaliser would see the new ones. */
static void open_libraries_unseen(lua_State *L, int loaded, int preload, bool wants_ffi) {
  lua_pushvalue(L, LUA_GLOBALSINDEX);
  lua_pushcfunction(L, open_libraries);
  lua_pushboolean(L, wants_ffi);
  bool was_running = lua_gc(L, COLLECTOR_IS_RUNNING, 0) != 0;
  lua_gc(L, LUA_GCSTOP, 0);
  int failed = lua_pcall(L, 1, 1, 0);
  lua_insert(L, -2);
  lua_replace(L, LUA_GLOBALSINDEX);
  lua_pushvalue(L, loaded);
  lua_setfield(L, LUA_REGISTRYINDEX, "_LOADED");
  lua_pushvalue(L, preload);
  lua_setfield(L, LUA_REGISTRYINDEX, "_PRELOAD");
  if (was_running) lua_gc(L, LUA_GCRESTART, 0);
  if (failed) lua_error(L);
}

static int return_upvalue(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  return 1;
}

/* Pops the FFI, and makes its loader return that. The usual one would open it a second time. */
static void pin_ffi(lua_State *L, int preload) {
  lua_pushcclosure(L, return_upvalue, 1);
  lua_pushliteral(L, "ffi");
  lua_insert(L, -2);
  lua_rawset(L, preload);
}

INTERNAL bool push_private_libraries(lua_State *L) {
  int loaded = lua_gettop(L) + 1, preload = loaded + 1, ffi = loaded + 2;
  push_raw_field(L, LUA_REGISTRYINDEX, "_LOADED");
  if (push_raw_field(L, LUA_REGISTRYINDEX, "_PRELOAD") != LUA_TTABLE) return false;
  bool is_loaded = push_raw_field(L, loaded, "ffi") != LUA_TNIL;
  bool has_loader = push_raw_field(L, preload, "ffi") != LUA_TNIL;
  if (!(is_loaded || has_loader) || !compiler_is_on(L, loaded)) return false;
  open_libraries_unseen(L, loaded, preload, !is_loaded);
  if (is_loaded) {
    lua_pushvalue(L, ffi);
    keep_for_good(L);
    lua_setfield(L, -2, "ffi");
  }
  lua_getfield(L, -1, "ffi");
  if (!is_ffi(L)) return false;
  if (has_loader) pin_ffi(L, preload);
  else lua_pop(L, 1);
  return true;
}

INTERNAL void never_compile(lua_State *L) {
  int chunk = lua_gettop(L);
  push_raw_field(L, LUA_REGISTRYINDEX, "_LOADED");
  push_raw_field(L, -1, "jit");
  push_raw_field(L, -1, "off");
  lua_pushvalue(L, chunk);
  lua_pushboolean(L, true);
  lua_pcall(L, 2, 0, 0); /* if a sandbox has removed it, only some time is lost */
  lua_settop(L, chunk);
}

#endif
