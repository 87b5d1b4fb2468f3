/* A query's filter: a mask, or a Lua function that is called with the world locked. */
#ifndef GEOM2D_LUA_FILTER_H
#define GEOM2D_LUA_FILTER_H

#include "results.h"

static const char *const response_names[] = {[GEOM2D_SLIDE] = "slide",
                                             [GEOM2D_STOP] = "stop",
                                             [GEOM2D_BOUNCE] = "bounce",
                                             [GEOM2D_PASS_THROUGH] = "cross"};

/* The filter of a call to the world in argument 1. */
typedef struct {
  geom2d_Filter filter;
  const ScriptContext *script;
  int function; /* its index on the stack */
  int arg;      /* the argument that errors name */
} ScriptFilter;

INTERNAL const geom2d_Filter *read_filter(lua_State *L, int index, int arg, const Context *c,
                                          ScriptFilter *storage);

/* Reads the optional filter at an absolute index, which is or is in an argument, for a call with a
 * context. Returns NULL for none. */
INLINE const geom2d_Filter *check_filter_at(lua_State *L, int index, int arg, const Context *c,
                                            ScriptFilter *storage) {
  return lua_isnoneornil(L, index) ? NULL : read_filter(L, index, arg, c, storage);
}

INLINE const geom2d_Filter *check_filter(lua_State *L, int arg, const Context *c,
                                         ScriptFilter *storage) {
  return check_filter_at(L, arg, arg, c, storage);
}

/* Unlocks a world if its filter function is no longer running, as it raised an error. */
INTERNAL void confirm_lock(lua_State *L, World *w);

#endif
