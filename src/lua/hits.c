#include "hits.h"

#include "module.h"

/* Puts the items of some elements into a table, from an index on. Each element starts with a
 * handle. */
static void put_items(lua_State *L, const void *elements, size_t count, size_t size, int out,
                      int first) {
  int list = push_item_list(L);
  for (size_t i = 0; i < count; i++) {
    push_item(L, list, *(const geom2d_Item *)(const void *)((const char *)elements + i * size));
    lua_rawseti(L, out, first + (int)i);
  }
}

/* For elements that are one handle, or two. */
static int push_handles(lua_State *L, const Listing *list, size_t each) {
  put_items(L, list->elements, each * list->count, sizeof(geom2d_Item), list->out, 1);
  push_trimmed(L, list->out, each * list->count);
  return 1 + push_count(L, list->count);
}

INTERNAL int write_items(lua_State *L, const void *listing) { return push_handles(L, listing, 1); }
INTERNAL int write_item_pairs(lua_State *L, const void *listing) {
  return push_handles(L, listing, 2);
}

/* The records that a list loses as it gets shorter are its *spares*, for when it grows again. They
 * wait at their old indices in a table, which is found by the list. That table is held weakly,
 * since a record holds its item, and an item may well hold the list.
 *
 * This pushes it, or nil. */
static void push_spares(lua_State *L, int out) {
  lua_rawgeti(L, SHARED, SHARED_SPARE_RECORDS);
  lua_pushvalue(L, out);
  lua_rawget(L, -2);
  lua_remove(L, -2);
}

/* Makes spares of the elements of `out` after the first `kept`. */
static void keep_spares(lua_State *L, int out, int kept, int length) {
  push_spares(L, out);
  if (lua_isnil(L, -1)) {
    lua_rawgeti(L, SHARED, SHARED_SPARE_RECORDS);
    lua_createtable(L, length, 0);
    lua_pushvalue(L, out);
    lua_pushvalue(L, -2);
    lua_rawset(L, -4);
  }
  for (int index = kept + 1; index <= length; index++) {
    lua_rawgeti(L, out, index);
    lua_rawseti(L, -2, index);
  }
}

/* Pushes an element of a table if it is a record. One that an earlier call made is known by its
 * metatable, so a user's own table is never overwritten. Each type has its own, as their fields
 * differ. */
static bool push_if_record(lua_State *L, int table, int index, int metatable) {
  lua_rawgeti(L, table, index);
  bool has_metatable = lua_istable(L, -1) && lua_getmetatable(L, -1);
  bool is_record = has_metatable && lua_rawequal(L, -1, metatable);
  lua_pop(L, has_metatable + !is_record);
  return is_record;
}

/* Pushes the record at an index of `out`, where it first puts a spare or a new one if need be. */
static void push_record(lua_State *L, int out, int index, int metatable, RecordType type) {
  if (push_if_record(L, out, index, metatable)) return;
  const int spares = metatable + 1;
  push_spares(L, out);
  if (lua_istable(L, spares) && push_if_record(L, spares, index, metatable)) {
    lua_pushnil(L);
    lua_rawseti(L, spares, index);
  } else {
    lua_createtable(L, 0, type == CONTACT_RECORD ? 10 : 6);
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, -2);
  }
  lua_replace(L, spares);
  lua_pushvalue(L, -1);
  lua_rawseti(L, out, index);
}

/* Sets a record's fields, other than `item`, from an element. The record is on top of the stack. */
typedef void (*RecordFiller)(lua_State *L, const void *element);

/* The items wait past the end of the list while the records are made. */
static int push_records(lua_State *L, const Listing *list, size_t size, RecordType type,
                        RecordFiller fill) {
  int count = (int)list->count, length = (int)lua_rawlen(L, list->out);
  int end = length > count ? length : count;
  put_items(L, list->elements, list->count, size, list->out, end + 1);
  lua_rawgeti(L, SHARED, SHARED_RECORD_METATABLES + (int)type);
  int metatable = lua_gettop(L);
  for (int i = 0; i < count; i++) {
    push_record(L, list->out, i + 1, metatable, type);
    lua_rawgeti(L, list->out, end + i + 1);
    lua_setfield(L, -2, "item");
    fill(L, (const char *)list->elements + (size_t)i * size);
    lua_pop(L, 1);
  }
  if (length > count) keep_spares(L, list->out, count, length);
  push_trimmed(L, list->out, list->count);
  return 1 + push_count(L, list->count);
}

static void set_place_fields(lua_State *L, Vec point, Vec normal) {
  set_number_field(L, "x", point.x);
  set_number_field(L, "y", point.y);
  set_number_field(L, "nx", normal.x);
  set_number_field(L, "ny", normal.y);
}

static void fill_hit(lua_State *L, const void *element) {
  const geom2d_ItemHit *hit = element;
  set_number_field(L, "t", hit->t);
  set_place_fields(L, hit->point, hit->normal);
}

static void fill_contact(lua_State *L, const void *element) {
  const geom2d_Contact *contact = element;
  set_place_fields(L, contact->point, contact->normal);
  set_number_field(L, "depth", contact->depth);
  set_number_field(L, "t", contact->t);
  set_number_field(L, "px", contact->position.x);
  set_number_field(L, "py", contact->position.y);
  lua_pushstring(L, response_names[contact->response]);
  lua_setfield(L, -2, "response");
}

static void fill_push(lua_State *L, const void *element) {
  lua_pushboolean(L, ((const geom2d_Push *)element)->is_crushed);
  lua_setfield(L, -2, "crushed");
}

INTERNAL int write_item_hits(lua_State *L, const void *listing) {
  return push_records(L, listing, sizeof(geom2d_ItemHit), CAST_RECORD, fill_hit);
}

INTERNAL int write_contacts(lua_State *L, const void *listing) {
  return push_records(L, listing, sizeof(geom2d_Contact), CONTACT_RECORD, fill_contact);
}

INTERNAL int write_pushes(lua_State *L, const void *listing) {
  return push_records(L, listing, sizeof(geom2d_Push), PUSH_RECORD, fill_push);
}

INTERNAL void open_hits(lua_State *L) {
  push_weak_table(L, "kv", 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_SPARE_RECORDS);
  for (int type = 0; type < RECORD_TYPES; type++) {
    lua_newtable(L);
    lua_rawseti(L, OPENING_SHARED, SHARED_RECORD_METATABLES + type);
  }
}
