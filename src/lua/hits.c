#include "hits.h"

#include "../world/cast.h"

static int push_counted(lua_State *L, int out, size_t count) {
  push_trimmed(L, out, count);
  lua_pushinteger(L, (lua_Integer)count);
  return 2;
}

INTERNAL int write_items(lua_State *L, Call *call, const void *out) {
  const uint64_t *ids = call->found.items;
  int list = push_item_list(L), table = *(const int *)out;
  for (size_t i = 0; i < call->found.count; i++) {
    push_item(L, list, (ItemId)ids[i]);
    lua_rawseti(L, table, (int)i + 1);
  }
  return push_counted(L, table, call->found.count);
}

/* Pushes the record at an index of `out`. One that an earlier call made is known by its metatable,
 * so a user's own table is never overwritten. Each sort has its own, as their fields differ. */
static void push_record(lua_State *L, int out, int index, int metatable) {
  lua_rawgeti(L, out, index);
  if (lua_istable(L, -1) && lua_getmetatable(L, -1) && lua_rawequal(L, -1, metatable)) {
    lua_pop(L, 1);
    return;
  }
  lua_settop(L, metatable);
  lua_createtable(L, 0, 8);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawseti(L, out, index);
}

/* Pushes the metatable of the records of one sort. */
static int push_record_metatable(lua_State *L, RecordSort sort) {
  lua_rawgeti(L, SHARED, SHARED_RECORD_METATABLES + (int)sort);
  return lua_gettop(L);
}

/* The items wait past the end of the list while the records are made. */
INTERNAL int push_records(lua_State *L, const Call *call, int out, RecordSort sort,
                          size_t id_offset, RecordFiller fill) {
  const char *elements = call->found.items;
  size_t size = call->found.item_size;
  int count = (int)call->found.count, list = push_item_list(L);
  for (int i = 0; i < count; i++) {
    ItemId id;
    memcpy(&id, elements + (size_t)i * size + id_offset, sizeof id);
    push_item(L, list, id);
    lua_rawseti(L, out, count + i + 1);
  }
  int metatable = push_record_metatable(L, sort);
  for (int i = 0; i < count; i++) {
    push_record(L, out, i + 1, metatable);
    lua_rawgeti(L, out, count + i + 1);
    lua_setfield(L, -2, "item");
    fill(L, elements + (size_t)i * size);
    lua_pop(L, 1);
  }
  return push_counted(L, out, (size_t)count);
}

static void fill_hit(lua_State *L, const void *element) {
  const Collision *c = &((const ItemHit *)element)->collision;
  set_number_field(L, "t", c->t);
  set_place_fields(L, c->point, c->normal);
}

INTERNAL int write_hits(lua_State *L, Call *call, const void *out) {
  return push_records(L, call, *(const int *)out, CAST_RECORD, offsetof(ItemHit, id), fill_hit);
}

INTERNAL void open_hits(lua_State *L) {
  for (int sort = 0; sort < RECORD_SORTS; sort++) {
    lua_newtable(L);
    lua_rawseti(L, OPENING_SHARED, SHARED_RECORD_METATABLES + sort);
  }
}
