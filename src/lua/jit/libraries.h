/* Private copies of the libraries that the fast path is written with.
 *
 * A script may have replaced any global, and a sandbox may have hidden `debug` and `ffi`. So the
 * standard libraries are opened afresh into a table that no script can reach. */
#ifndef GEOM2D_LUA_JIT_LIBRARIES_H
#define GEOM2D_LUA_JIT_LIBRARIES_H

#include "../compat.h"

#if MAY_BE_LUAJIT

/* Pushes a table of globals with the base library, `table`, `debug` and `ffi`, and returns true.
 * It returns false instead unless this is LuaJIT 2.1 with its compiler on, and `require` could load
 * the FFI. Either way it may leave other values on the stack. */
INTERNAL bool push_private_libraries(lua_State *L);

/* Keeps LuaJIT from compiling the chunk on top of the stack, or any function in it. */
INTERNAL void never_compile(lua_State *L);

#endif
#endif
