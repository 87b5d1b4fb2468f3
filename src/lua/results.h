/* Making a call to src/api, and turning its status and its results into Lua's. */
#ifndef GEOM2D_LUA_RESULTS_H
#define GEOM2D_LUA_RESULTS_H

#include "../api/outlines.h"
#include "arguments.h"

/* Scratch memory comes straight from the state's allocator, so taking it runs no finaliser. */
INTERNAL void *allocate_in_state(void *L, void *block, size_t old_bytes, size_t bytes);

INLINE Call *open_call(lua_State *L, Call *call) {
  call_open(call, allocate_in_state, L);
  return call;
}

/* Raises the error for a status. `args` has the place on the stack of each of the call's arguments.
 */
INTERNAL void raise_status(lua_State *L, Call *call, Status status, const int *args);

/* Whether a status is API_YES; any but that and API_NO is raised. The places of the arguments
 * follow.
 */
#define ANSWER(L, call, status, ...) answer_or_raise(L, call, status, (const int[]){__VA_ARGS__})

ALWAYS_INLINE bool answer_or_raise(lua_State *L, Call *call, Status status, const int *args) {
  if (!LIKELY(status <= API_YES)) raise_status(L, call, status, args);
  return status == API_YES;
}

INLINE void push_number(lua_State *L, double x) { lua_pushnumber(L, tidy(x)); }

INLINE int push_vec(lua_State *L, Vec v) {
  push_number(L, v.x);
  push_number(L, v.y);
  return 2;
}

/* Pushes the first few numbers that a call gave. */
INLINE int push_numbers(lua_State *L, const Call *call, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) lua_pushnumber(L, call->numbers[i]);
  return (int)count;
}

INLINE int push_boolean(lua_State *L, bool b) {
  lua_pushboolean(L, b);
  return 1;
}

INLINE int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

/* Checks an optional `out`, which is the last argument, and drops any others. */
INLINE void check_out(lua_State *L, int arg) {
  lua_settop(L, arg);
  int type = lua_type(L, arg);
  if (type != LUA_TNIL && type != LUA_TTABLE) type_error(L, arg, "table");
}

/* Makes sure that `out` is a table. */
INLINE void make_out(lua_State *L, int arg, size_t size) {
  if (lua_istable(L, arg)) return;
  lua_createtable(L, size < INT32_MAX ? (int)size : 0, 0);
  lua_replace(L, arg);
}

/* Trims a refilled table to its new length, and pushes it. */
INTERNAL int push_trimmed(lua_State *L, int out, size_t length);

/* Fills `out`, which may be nil, with a flat list of coordinates, and pushes it. */
INTERNAL int push_vertices(lua_State *L, int out, const Vec *vertices, size_t count);

/* Turns what a call found into Lua values, and returns how many. It sees the caller's stack. */
typedef int (*Writer)(lua_State *L, Call *call, const void *data);

INTERNAL int deliver_protected(lua_State *L, Call *call, Writer write, const void *data);

/* Runs a writer and frees the call's lists, even if Lua raises on the way. Most calls took no
 * memory for them, and need no protection. */
INLINE int deliver(lua_State *L, Call *call, Writer write, const void *data) {
  return LIKELY(!call_scratch(call)->newest) ? write(L, call, data)
                                             : deliver_protected(L, call, write, data);
}

/* For a writer: pushes a polygon or polyline of `count` rings, from number `first` on. */
INTERNAL int push_rings_as(lua_State *L, Call *call, Kind kind, const Rings *rings, uint32_t first,
                           uint32_t count);

/* A writer whose data is Rings. It pushes one polygon, or nil if there are none. */
INTERNAL int write_polygon(lua_State *L, Call *call, const void *rings);

/* A writer for a found list of Vec, whose data is the int place of `out`. */
INTERNAL int write_vertices(lua_State *L, Call *call, const void *out);

INTERNAL void open_results(lua_State *L);

#endif
