/* The C functions that the fast path calls through the FFI, and the memory that they share. */
#ifndef GEOM2D_LUA_JIT_ENTRIES_H
#define GEOM2D_LUA_JIT_ENTRIES_H

#include "../object.h"

#if MAY_BE_LUAJIT

/* Sets two fields of the table on top of the stack, while the module opens: `imports`, for the
 * runtime, and `forms`, for the manifest's FAST rows. runtime.lua has their types. */
INTERNAL void set_entries(lua_State *L);

#endif
#endif
