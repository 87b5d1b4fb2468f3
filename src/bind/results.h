/* Pushing numbers, and refilling lists. */
#ifndef GEOM2D_BIND_RESULTS_H
#define GEOM2D_BIND_RESULTS_H

#include "../core/verb/sweep.h"
#include "arguments.h"
#include "delivery.h"

/* Adding zero turns -0 into 0. */
INLINE void push_number(lua_State *L, double x) { lua_pushnumber(L, x + 0.0); }

INLINE int push_vec(lua_State *L, Vec v) {
  push_number(L, v.x);
  push_number(L, v.y);
  return 2;
}

INLINE int push_two_vecs(lua_State *L, Vec a, Vec b) {
  push_vec(L, a);
  return 2 + push_vec(L, b);
}

INLINE int push_boolean(lua_State *L, bool b) {
  lua_pushboolean(L, b);
  return 1;
}

INLINE int push_nil(lua_State *L) {
  lua_pushnil(L);
  return 1;
}

INLINE int push_collision(lua_State *L, Collision c) {
  push_number(L, c.t);
  return 1 + push_two_vecs(L, c.at, c.normal);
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
static int push_trimmed(lua_State *L, int out, size_t length) {
  for (size_t i = lua_rawlen(L, out); i > length; i--) {
    lua_pushnil(L);
    lua_rawseti(L, out, (int)i);
  }
  lua_pushvalue(L, out);
  return 1;
}

/* Fills `out` with a flat list of coordinates, and pushes it. */
static int push_vertices(lua_State *L, int out, const Vec *vertices, size_t count) {
  make_out(L, out, 2 * count);
  for (size_t i = 0; i < count; i++) {
    push_number(L, vertices[i].x);
    lua_rawseti(L, out, (int)(2 * i + 1));
    push_number(L, vertices[i].y);
    lua_rawseti(L, out, (int)(2 * i + 2));
  }
  return push_trimmed(L, out, 2 * count);
}

#endif
