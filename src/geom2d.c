/* The whole library is this one translation unit: the kernels inline into their callers, and a
 * host has one file to add. Every other file is a header that includes what it needs. */
#include "core/platform.h" /* first: its floating-point settings must cover all that follows */

#include "geom2d.h"

#include "bind/constructors.h"
#include "bind/members.h"
#include "bind/numbers.h"
#include "bind/vector.h"
#include "bind/verbs.h"
#include "bind/world_items.h"
#include "bind/world_moving.h"
#include "bind/world_queries.h"

int luaopen_geom2d(lua_State *L) {
  lua_newtable(L);
  int module = lua_gettop(L), shared = push_shared(L);
  for (Kind kind = POINT; kind <= POLYGON; kind++) {
    open_shape(L, shared, kind);
    open_constructor(L, shared, module, kind);
  }
  open_world(
      L, shared,
      (const luaL_Reg *[]){world_item_methods, world_query_methods, world_moving_methods, NULL});
  set_functions(L, shared, module, verb_functions);
  set_functions(L, shared, module, number_functions);
  set_functions(L, shared, module, module_functions);
  lua_settop(L, module);
  return 1;
}
