/* Pushing results, and doing so without leaking scratch memory if Lua raises. */
#pragma once
#include "../core/verb/sweep.h"
#include "arguments.h"

/* Adding zero turns -0 into 0. */
INLINE void push_number(lua_State *L, double x) { lua_pushnumber(L, x + 0.0); }

INLINE int push_vec(lua_State *L, Vec v) {
  push_number(L, v.x);
  push_number(L, v.y);
  return 2;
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
  return 1 + push_vec(L, c.at) + push_vec(L, c.normal);
}

/* Scratch memory comes straight from the state's allocator, so taking it runs no finaliser. */
static void *allocate_scratch(Scratch *scratch, void *block, size_t bytes) {
  lua_State *L = scratch->host;
  void *data;
  lua_Alloc allocate = lua_getallocf(L, &data);
  if (block) return allocate(data, block, bytes, 0);
  block = allocate(data, NULL, 0, bytes);
  if (block) return block;
  scratch_clear(scratch);
  lua_pushliteral(L, "not enough memory"); /* Lua's own words, which make it a memory error */
  lua_error(L);
  return NULL;
}

INLINE Scratch scratch_of(lua_State *L) { return (Scratch){allocate_scratch, L, NULL}; }

/* Turns what a call found into Lua values, and returns how many. It sees the caller's stack. */
typedef int (*Writer)(lua_State *L, const void *found);

typedef struct {
  Writer write;
  const void *found;
} Delivery;

static int run_writer(lua_State *L) {
  const Delivery *delivery = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return delivery->write(L, delivery->found);
}

OUT_OF_LINE int deliver_protected(lua_State *L, Scratch *scratch, Delivery delivery) {
  int top = lua_gettop(L);
  /* With room to spare, the call below starts no collection. */
  if (!lua_checkstack(L, top + 2 * LUA_MINSTACK)) allocate_scratch(scratch, NULL, SIZE_MAX / 2);
  lua_rawgeti(L, SHARED, SHARED_WRITER);
  for (int i = 1; i <= top; i++) lua_pushvalue(L, i);
  lua_pushlightuserdata(L, &delivery);
  int status = lua_pcall(L, top + 1, LUA_MULTRET, 0);
  scratch_clear(scratch);
  return status ? lua_error(L) : lua_gettop(L) - top;
}

/* Runs a writer and frees the scratch memory. Most calls took none, and need no protection. */
INLINE int deliver(lua_State *L, Scratch *scratch, Writer write, const void *found) {
  return LIKELY(!scratch->newest) ? write(L, found)
                                  : deliver_protected(L, scratch, (Delivery){write, found});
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

/* Pushes the table that all functions share, and returns its index. */
static int push_shared(lua_State *L) {
  lua_createtable(L, SHARED_NESTING, 0);
  lua_newtable(L);
  lua_rawseti(L, -2, SHARED_HIT_METATABLE);
  lua_pushvalue(L, -1);
  lua_pushcclosure(L, run_writer, 1);
  lua_rawseti(L, -2, SHARED_WRITER);
  *(int *)lua_newuserdatauv(L, sizeof(int), 0) = 0;
  lua_rawseti(L, -2, SHARED_NESTING);
  return lua_gettop(L);
}
