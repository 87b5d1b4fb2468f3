/* Writing the handles that a call found as lists of items and of hit records.
 *
 * Handles go out of date once a finaliser can run. So `out` is made a table before the call, and a
 * writer turns every handle into its item before it allocates anything that could start a
 * collection. */
#ifndef GEOM2D_LUA_HITS_H
#define GEOM2D_LUA_HITS_H

#include "world.h"

/* Each of these writers takes a Listing, and returns `out` and a count. Records that earlier calls
 * made are used again. */
INTERNAL int write_items(lua_State *L, const void *listing);
INTERNAL int write_item_pairs(lua_State *L, const void *listing);
INTERNAL int write_item_hits(lua_State *L, const void *listing);
INTERNAL int write_contacts(lua_State *L, const void *listing);
INTERNAL int write_pushes(lua_State *L, const void *listing);

INLINE int push_item_hit(lua_State *L, bool found, const geom2d_ItemHit *hit) {
  if (!found) return push_nil(L);
  push_one_item(L, hit->item);
  return 1 + push_hit(L, hit->t, hit->point, hit->normal);
}

INLINE void set_number_field(lua_State *L, const char *name, double x) {
  push_number(L, x);
  lua_setfield(L, -2, name);
}

#endif
