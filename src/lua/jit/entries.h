/* The C functions that the fast path calls through the FFI, and the memory that they share. */
#ifndef GEOM2D_LUA_JIT_ENTRIES_H
#define GEOM2D_LUA_JIT_ENTRIES_H

#include "../object.h"

#if MAY_BE_LUAJIT

/* Pushes a table of addresses by name: of each function, and of the Call and its results. An
 * address is a string that holds the bytes of a pointer. For while the module opens. */
INTERNAL void push_addresses(lua_State *L);

#endif
#endif
