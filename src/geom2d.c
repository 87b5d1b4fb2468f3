/* The whole library is this one translation unit: the kernels inline into their callers, and a host
 * has one file to add. It includes every module, layer by layer. */
#define GEOM2D_ONE_UNIT
#include "core/base/platform.h" /* first: its floating-point settings must cover all that follows */

#include "geom2d.h"

#include "core/base/sort.c"

#include "core/tree/build.c"
#include "core/tree/edit.c"
#include "core/tree/validate.c"

#include "core/shape/chords.c"
#include "core/shape/size.c"
#include "core/shape/transform.c"

#include "world/arena.c"
#include "world/cast.c"
#include "world/index.c"
#include "world/item_table.c"
#include "world/pairs.c"
#include "world/query.c"
#include "world/store.c"

#include "api/call.c"
#include "api/light.c"
#include "api/moving.c"
#include "api/numbers.c"
#include "api/outlines.c"
#include "api/queries.c"
#include "api/shapes.c"
#include "api/vectors.c"
#include "api/verbs.c"
#include "api/world.c"

#include "bind/arguments.c"
#include "bind/booleans.c"
#include "bind/constructors.c"
#include "bind/filter.c"
#include "bind/hits.c"
#include "bind/light.c"
#include "bind/lists.c"
#include "bind/members.c"
#include "bind/methods.c"
#include "bind/module.c"
#include "bind/moving.c"
#include "bind/navmesh.c"
#include "bind/numbers.c"
#include "bind/object.c"
#include "bind/outlines.c"
#include "bind/queries.c"
#include "bind/results.c"
#include "bind/text.c"
#include "bind/triangles.c"
#include "bind/vectors.c"
#include "bind/verbs.c"
#include "bind/vertices.c"
#include "bind/world.c"

#include "parts/booleans.inc"
#include "parts/capsules.inc"
#include "parts/jit.inc"
#include "parts/mover.inc"
#include "parts/offset.inc"
#include "parts/paths.inc"
#include "parts/penetration.inc"

int luaopen_geom2d(lua_State *L) {
  push_module(L);
  return 1;
}
