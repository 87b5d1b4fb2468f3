/* The differences between Lua 5.1, LuaJIT and 5.2 to 5.5. */
#ifndef GEOM2D_LUA_COMPAT_H
#define GEOM2D_LUA_COMPAT_H

#include "../base/platform.h"

#include <lauxlib.h>
#include <lua.h>

/* LuaJIT has Lua 5.1's interface, and can load a module that was built for that. */
#define MAY_BE_LUAJIT (LUA_VERSION_NUM == 501)

#if LUA_VERSION_NUM == 501
#define call_protected(L, function) lua_cpcall(L, function, NULL)
#define lua_rawlen lua_objlen
#define lua_setuservalue lua_setfenv
#define lua_getuservalue lua_getfenv

#define lua_len(L, i)                                                                              \
  ((void)(luaL_callmeta(L, i, "__len") || (lua_pushnumber(L, (double)lua_objlen(L, i)), 1)))
#else
#define call_protected(L, function) (lua_pushcfunction(L, function), lua_pcall(L, 0, 0, 0))
#endif

#if LUA_VERSION_NUM < 503
#define lua_geti(L, table, i) (lua_pushinteger(L, i), lua_gettable(L, table))
#define to_integer(L, i, ok) (*(ok) = 0)
#define push_unsigned lua_pushnumber
#define raw_get(L, table) (lua_rawget(L, table), lua_type(L, -1))
#else
#define to_integer lua_tointegerx
#define push_unsigned lua_pushinteger
#define raw_get lua_rawget /* which returns the type of what it pushes */
#endif

#if LUA_VERSION_NUM < 504
#define lua_newuserdatauv(L, size, values) ((void)(values), lua_newuserdata(L, size))
#endif

/* Calls to these are much of a small function's cost. This saves each a jump through the PLT. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__ELF__) && LUA_VERSION_NUM > 501
#define DIRECT(function) extern __typeof__(function) function __attribute__((noplt));
DIRECT(lua_tonumberx)
DIRECT(lua_tointegerx)
DIRECT(lua_touserdata)
DIRECT(lua_topointer)
DIRECT(lua_type)
DIRECT(lua_rawlen)
DIRECT(lua_getmetatable)
DIRECT(lua_gettop)
DIRECT(lua_settop)
DIRECT(lua_rawgeti)
DIRECT(lua_rawseti)
DIRECT(lua_pushnumber)
DIRECT(lua_pushboolean)
DIRECT(lua_pushnil)
DIRECT(lua_pushvalue)
DIRECT(lua_rawget)
DIRECT(lua_setmetatable)
DIRECT(lua_pushinteger)
#endif

INLINE int do_nothing(lua_State *L) {
  (void)L;
  return 0;
}

/* luaL_checkstack, for up to LUA_MINSTACK slots. From Lua 5.2 on, that reports a lack of memory as
 * a stack overflow. A call needs as much room, and raises the right error if it cannot have it. */
INLINE void need_stack(lua_State *L, int slots, const char *purpose) {
  ASSERT(slots <= LUA_MINSTACK);
  if (LIKELY(lua_checkstack(L, slots))) return;
  lua_pushcfunction(L, do_nothing);
  lua_call(L, 0, 0);
  luaL_checkstack(L, slots, purpose);
}

/* Pops a value, and makes the userdata at an absolute index keep it alive. */
INLINE void set_anchor(lua_State *L, int index) {
#if LUA_VERSION_NUM < 503 /* only a table will do */
  lua_createtable(L, 1, 0);
  lua_insert(L, -2);
  lua_rawseti(L, -2, 1);
#endif
  lua_setuservalue(L, index);
}

/* Readies the userdata on top of the stack for the two below, with nothing to keep alive yet. */
INLINE void anchor_nothing(lua_State *L) {
#if LUA_VERSION_NUM < 503
  lua_pushnil(L);
  set_anchor(L, lua_gettop(L) - 1);
#endif
  (void)L;
}

INLINE void push_anchor(lua_State *L, int index) {
  lua_getuservalue(L, index);
#if LUA_VERSION_NUM < 503
  lua_rawgeti(L, -1, 1);
  lua_remove(L, -2);
#endif
}

/* As set_anchor, for a userdata that has one already. This never allocates. */
INLINE void replace_anchor(lua_State *L, int index) {
#if LUA_VERSION_NUM < 503
  lua_getuservalue(L, index);
  lua_insert(L, -2);
  lua_rawseti(L, -2, 1);
#endif
  lua_setuservalue(L, index);
}

#endif
