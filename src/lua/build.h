/* Refuses a build that would give wrong answers: when it is compiled, or else when it is loaded. */
#ifndef GEOM2D_LUA_BUILD_H
#define GEOM2D_LUA_BUILD_H

#include "../base/arithmetic.h"
#include "../geom2d.h"
#include "compat.h"

/* Any other kind of number would round coordinates and masks on their way in or out. */
#if !defined(LUA_NUMBER_DOUBLE) && !(LUA_VERSION_NUM >= 503 && LUA_FLOAT_TYPE == LUA_FLOAT_DOUBLE)
#error "geom2d needs a Lua whose numbers are doubles: this one has LUA_32BITS or the like"
#endif

/* Raises an error unless this build is exact and was made for the running Lua. */
INLINE void check_build(lua_State *L) {
#if LUA_VERSION_NUM >= 502
  luaL_checkversion(L);
#endif
  const char *fault = arithmetic_fault();
  if (fault) luaL_error(L, "%s", fault);
}

#endif
