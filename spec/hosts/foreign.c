/* A Lua module that makes userdata as another library might. */
#include <lauxlib.h>
#include <lua.h>
#include <string.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#endif

/* A block of some size, left as the allocator gave it. */
static int uninitialised(lua_State *L) {
  lua_newuserdata(L, (size_t)luaL_checkinteger(L, 1));
  return 1;
}

/* A block with the same bytes as a userdata. */
static int copy(lua_State *L) {
  luaL_checktype(L, 1, LUA_TUSERDATA);
  size_t size = lua_rawlen(L, 1);
  memcpy(lua_newuserdata(L, size), lua_touserdata(L, 1), size);
  return 1;
}

/* A light userdata that points at a userdata's block, or else is NULL. */
static int pointer(lua_State *L) {
  lua_pushlightuserdata(L, lua_touserdata(L, 1));
  return 1;
}

int luaopen_foreign(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"uninitialised", uninitialised}, {"copy", copy}, {"pointer", pointer}, {NULL, NULL}};
  lua_newtable(L);
  for (const luaL_Reg *f = functions; f->name; f++) {
    lua_pushcfunction(L, f->func);
    lua_setfield(L, -2, f->name);
  }
  return 1;
}
