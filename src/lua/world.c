/* Making and copying a world, and giving it memory. */
#include "world.h"

#include "module.h"

/* The keys in a world's table of its block of items, and of its newest slab of outlines. Each extra
 * slab anchors the one before it. */
enum { ITEMS_BLOCK = 0, OUTLINES_BLOCK = -1 };

/* The table is sized along with the items, so that anchoring one never allocates. */
INTERNAL void give_userdata_room(lua_State *L, World *w, Room room) {
  int top = lua_gettop(L), block = top + 1, list = top + 2;
  void *memory = lua_newuserdatauv(L, room.bytes, room.is_extra);
  if (room.is_extra) {
    lua_pushnil(L);
    set_anchor(L, block);
  }
  if (room.capacity) {
    lua_createtable(L, (int)room.capacity, 2);
    for (int key = OUTLINES_BLOCK; key <= ITEMS_BLOCK; key++) {
      lua_pushboolean(L, false);
      lua_rawseti(L, list, key);
    }
  }
  if (w->is_in_script_filter) confirm_lock(L, w); /* a finaliser may have left it locked */
  if (world_take_room(w, memory, room)) {
    int old = push_item_list(L);
    for (int key = OUTLINES_BLOCK; room.capacity && lua_istable(L, old) && key <= (int)w->ids;
         key++) {
      lua_rawgeti(L, old, key);
      lua_rawseti(L, list, key);
    }
    if (room.is_extra) {
      lua_rawgeti(L, list, OUTLINES_BLOCK);
      replace_anchor(L, block);
    }
    lua_pushvalue(L, block);
    lua_rawseti(L, list, room.capacity ? ITEMS_BLOCK : OUTLINES_BLOCK);
    lua_settop(L, list);
    replace_anchor(L, 1);
  }
  lua_settop(L, top);
}

/* geom2d_world, but in memory that the collector owns. */
INTERNAL World *insert_world(lua_State *L) {
  World *w = push_bare_object(L, WORLD, sizeof(World));
  world_open(w, true, &module_of(L)->worlds_made);
  lua_insert(L, 1);
  lua_pushnil(L);
  set_anchor(L, 1);
  Room room;
  if (lacks_vacancy(w, false, &room)) give_userdata_room(L, w, room);
  lua_pushvalue(L, 1);
  lua_pop(L, give_metatable(L, WORLD));
  return w;
}

INTERNAL int bind_world(lua_State *L) {
  insert_world(L);
  lua_settop(L, 1);
  return 1;
}

/* Gives the world at index 1 the items of the one at index 2, where they differ. Texts are compared
 * by address, as the world must keep alive the very text that the other's key points to. */
static void anchor_items_of(lua_State *L, const World *w, const World *other) {
  int list = push_item_list(L);
  push_anchor(L, 2);
  uint32_t common = w->ids < other->ids ? w->ids : other->ids, all = w->ids + other->ids - common;
  const Key *a = w->table.keys, *b = other->table.keys;
  for (ItemId id = 0; id < all; id++) {
    if (LIKELY(id < common && a[id].bits == b[id].bits && a[id].type == b[id].type)) continue;
    lua_rawgeti(L, list + 1, (int)id + 1);
    lua_rawseti(L, list, (int)id + 1);
  }
}

/* Makes the world at index 1 a copy of the one at index 2, and returns it. The items change hands
 * while the old keys still show which, and only once it is certain that the copy will be made. */
static int copy_world(lua_State *L, World *w, const World *other) {
  CONTEXT(c, L);
  Room room;
  while (!world_is_locked(w) && lacks_room_to_copy(w, other, &room)) give_userdata_room(L, w, room);
  if (!world_is_locked(w)) anchor_items_of(L, w, other);
  ANSWER(L, c, geom2d_world_set(c, w, other), 1, 2);
  lua_settop(L, 1);
  return 1;
}

INTERNAL int bind_world_set(lua_State *L) {
  World *w = check_world(L);
  return copy_world(L, w, check_object(L, 2, WORLD));
}

INTERNAL int bind_world_clone(lua_State *L) {
  const World *original = check_world(L);
  return copy_world(L, insert_world(L), original);
}

static size_t check_item_count(lua_State *L) {
  CONTEXT(c, L);
  size_t count;
  ANSWER(L, c, geom2d_world_count(c, check_world(L), &count), 1);
  return count;
}

static int world_len(lua_State *L) { return push_count(L, check_item_count(L)); }

static int world_tostring(lua_State *L) {
  int count = (int)check_item_count(L);
  lua_pushfstring(L, "world(%d item%s)", count, count == 1 ? "" : "s");
  return 1;
}

INTERNAL void open_worlds(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__len", world_len}, {"__tostring", world_tostring}, {NULL, NULL}};
  add_metamethods(L, ON(WORLD), metamethods);
}
