/* A query's filter: a mask, or a Lua function that is called with the world locked. */
#ifndef GEOM2D_BIND_FILTER_H
#define GEOM2D_BIND_FILTER_H

#include "../world/query.h"
#include "world_object.h"

typedef struct {
  Query query;
  WorldObject *object;
  int function; /* its index on the stack */
} Request;

/* Each level holds a search on the C stack, which LuaJIT does not watch. */
enum { MAX_NESTING = 24 };

/* For `move`. Returns whether the value on top of the stack is an answer. */
static bool read_response(lua_State *L, Response *response) {
  static const char *const names[] = {
      [SLIDE] = "slide", [STOP] = "stop", [BOUNCE] = "bounce", [PASS_THROUGH] = "cross"};
  *response = lua_toboolean(L, -1) ? SLIDE : IGNORE;
  if (lua_type(L, -1) != LUA_TSTRING) return lua_type(L, -1) <= LUA_TBOOLEAN;
  for (*response = SLIDE; *response <= PASS_THROUGH; ++*response)
    if (!strcmp(lua_tostring(L, -1), names[*response])) return true;
  return false;
}

static Response ask_filter(Query *q, uint32_t slot, const Impact *contact) {
  const Request *request = (Request *)q;
  lua_State *L = q->scratch.host;
  lua_rawgeti(L, SHARED, SHARED_NESTING);
  int *nesting = lua_touserdata(L, -1), list = push_item_list(L);
  if (*nesting >= MAX_NESTING) {
    scratch_clear(&q->scratch);
    luaL_error(L, "filters are nested more than %d deep", MAX_NESTING);
  }
  lua_pushvalue(L, request->function);
  push_item(L, list, q->world, slot);
  if (contact) {
    push_vec(L, contact->normal);
    push_number(L, contact->depth);
  }
  ++*nesting;
  request->object->filters++;
  int status = lua_pcall(L, contact ? 4 : 1, 1, 0);
  request->object->filters--;
  --*nesting;
  Response response = lua_toboolean(L, -1) ? SLIDE : IGNORE;
  if (status || (contact && !read_response(L, &response))) {
    scratch_clear(&q->scratch);
    if (status) lua_error(L);
    const char *answer =
        lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, -1);
    argument_error(
        L, request->function,
        lua_pushfstring(
            L,
            "filter must answer \"slide\", \"stop\", \"bounce\", \"cross\" or a boolean, not '%s'",
            answer));
  }
  lua_settop(L, list - 2);
  return response;
}

/* Starts a request with the optional filter in an argument. */
INLINE Query *check_filter(lua_State *L, int arg, WorldObject *w, Request *request) {
  *request = (Request){{&w->world, scratch_of(L), false, ALL_LAYERS, NULL}, w, arg};
  if (!w->filters) world_expects_query(&w->world);
  int type = lua_type(L, arg);
  if (LIKELY(type <= LUA_TNIL)) return &request->query;
  if (type == LUA_TFUNCTION) {
    request->query.ask = ask_filter;
  } else {
    if (!lua_isnumber(L, arg)) type_error(L, arg, "mask or function");
    request->query.masked = true;
    request->query.mask = check_mask(L, arg);
  }
  return &request->query;
}

#endif
