/* A query's filter: a mask, or a Lua function that is called with the world locked. */
#ifndef GEOM2D_LUA_FILTER_H
#define GEOM2D_LUA_FILTER_H

#include "../api/world.h"
#include "results.h"

static const char *const response_names[] = {[GEOM2D_SLIDE] = "slide",
                                             [GEOM2D_STOP] = "stop",
                                             [GEOM2D_BOUNCE] = "bounce",
                                             [GEOM2D_PASS_THROUGH] = "cross"};

/* A call to the world in argument 1, with a filter. */
typedef struct {
  Call call;
  double mask;
  int function; /* its index on the stack */
  int arg;      /* the argument that errors name */
} Request;

INTERNAL void read_filter(lua_State *L, int index, Request *request);

/* Opens a request with the optional filter at an absolute index, which is or is in an argument. */
INLINE Call *check_filter_at(lua_State *L, int index, int arg, Request *request) {
  request->mask = NO_MASK;
  request->arg = arg;
  open_call(L, &request->call);
  if (!lua_isnoneornil(L, index)) read_filter(L, index, request);
  return &request->call;
}

INLINE Call *check_filter(lua_State *L, int arg, Request *request) {
  return check_filter_at(L, arg, arg, request);
}

/* Unlocks a world if its filter function is no longer running, as it raised an error. */
INTERNAL void confirm_lock(lua_State *L, World *w);

INTERNAL void open_filters(lua_State *L);

#endif
