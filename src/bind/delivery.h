/* Scratch memory from a Lua state, and handing results over without leaking it if Lua raises. */
#ifndef GEOM2D_BIND_DELIVERY_H
#define GEOM2D_BIND_DELIVERY_H

#include "object.h"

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

#endif
