/* The whole library is this one translation unit: the kernels inline into their callers, and a
 * host has one file to add. Every other file is a header that includes what it needs. */
#define GEOM2D_ONE_UNIT
#include "core/base/platform.h" /* first: its floating-point settings must cover all that follows */

#include "geom2d.h"

#include "core/base/sort.c"
#include "core/shape/chords.c"

#include "parts/booleans.inc"
#include "parts/capsules.inc"
#include "parts/mover.inc"
#include "parts/offset.inc"
#include "parts/paths.inc"
#include "parts/penetration.inc"

#include "bind/module.h"

int luaopen_geom2d(lua_State *L) {
  lua_newtable(L);
  int module = lua_gettop(L), shared = push_shared(L);
  for (Kind kind = 0; kind < KIND_COUNT; kind++) {
    open_shape(L, shared, kind);
    open_constructor(L, shared, module, kind);
  }
  open_world(L, shared);
  set_functions(L, shared, module, verb_functions);
  set_functions(L, shared, module, number_functions);
  set_functions(L, shared, module, module_functions);
  lua_settop(L, module);
  return 1;
}
