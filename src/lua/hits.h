/* Writing the ids that a call found as lists of items and of hit records.
 *
 * Ids go out of date once a finaliser can run. So `out` is made a table before the call, and a
 * writer turns every id into its item before it allocates anything that could start a collection.
 */
#ifndef GEOM2D_LUA_HITS_H
#define GEOM2D_LUA_HITS_H

#include "items.h"

/* Each of these writers has the int place of `out` as its data, and returns `out` and a count. They
 * are for a list of uint64_t with an id in the low half, and for a list of ItemHit. */
INTERNAL int write_items(lua_State *L, Call *call, const void *out);
INTERNAL int write_hits(lua_State *L, Call *call, const void *out);

/* Sets a record's fields, other than `item`, from one element of a found list. The record is on top
 * of the stack. */
typedef void (*RecordFiller)(lua_State *L, const void *element);

/* For a writer: refills `out` with a record for each element of the found list, which has its
 * ItemId at `id_offset`. Records of the same sort that earlier calls made are used again. Pushes
 * `out` and the count. */
INTERNAL int push_records(lua_State *L, const Call *call, int out, RecordSort sort,
                          size_t id_offset, RecordFiller fill);

INLINE void set_number_field(lua_State *L, const char *name, double x) {
  push_number(L, x);
  lua_setfield(L, -2, name);
}

INLINE void set_place_fields(lua_State *L, Vec at, Vec normal) {
  set_number_field(L, "x", at.x);
  set_number_field(L, "y", at.y);
  set_number_field(L, "nx", normal.x);
  set_number_field(L, "ny", normal.y);
}

INTERNAL void open_hits(lua_State *L);

#endif
