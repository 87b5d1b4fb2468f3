/* Making a world, and its methods for adding, changing and looking at items. */
#include "hits.h"
#include "module.h"

/* Gives the world in argument 1 the room that a call asked for. Its table is sized along with its
 * items, so that anchoring one never allocates. */
static void give_room(lua_State *L, World *w, Room room) {
  int top = lua_gettop(L), block = top + 1, list = top + 2;
  void *memory = lua_newuserdatauv(L, room.bytes, 0);
  if (room.capacity) {
    lua_createtable(L, (int)room.capacity, 2);
    for (int key = OUTLINES_BLOCK; key <= ITEMS_BLOCK; key++) {
      lua_pushboolean(L, false);
      lua_rawseti(L, list, key);
    }
  }
  check_world(L); /* a finaliser may have left it locked */
  if (api_world_give_room(w, memory, &room) == API_YES) {
    int old = push_item_list(L);
    for (int key = OUTLINES_BLOCK; room.capacity && lua_istable(L, old) && key <= (int)w->ids;
         key++) {
      lua_rawgeti(L, old, key);
      lua_rawseti(L, list, key);
    }
    lua_pushvalue(L, block);
    lua_rawseti(L, list, room.capacity ? ITEMS_BLOCK : OUTLINES_BLOCK);
    lua_settop(L, list);
    replace_anchor(L, 1);
  }
  lua_settop(L, top);
}

/* Whether to make a call again, now that it has the room that it asked for. */
static bool made_room(lua_State *L, World *w, const Call *call, Status status) {
  if (status == API_NEEDS_ROOM) give_room(L, w, call->room);
  return status == API_NEEDS_ROOM;
}

/* Pushes a new world, and moves it to argument 1. */
static World *insert_world(lua_State *L) {
  World *w = push_object(L, WORLD, sizeof(World));
  Call call;
  api_world_open(open_call(L, &call), w, module_of(L)->worlds_made++);
  lua_insert(L, 1);
  lua_pushnil(L);
  set_anchor(L, 1);
  give_room(L, w, call.room);
  return w;
}

static int construct_world(lua_State *L) {
  insert_world(L);
  lua_settop(L, 1);
  return 1;
}

/* Pops a value, and anchors it as an item. */
static void anchor_item(lua_State *L, ItemId id) {
  push_anchor(L, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, (int)id + 1);
}

static int world_method_add(lua_State *L) {
  World *w = check_world(L);
  Key key = check_key(L, 2);
  double layers = optional_number(L, 4, NO_MASK);
  const Shape *s = check_shape(L, 3);
  Call call;
  Status status;
  do status = api_world_add(open_call(L, &call), w, &key, s, layers);
  while (made_room(L, w, &call, status));
  ANSWER(L, &call, status, 1, 2, 3, 4);
  lua_pushvalue(L, 2);
  anchor_item(L, call.item);
  return 0;
}

static int world_method_update(lua_State *L) {
  World *w = check_world(L);
  double layers = optional_number(L, 4, NO_MASK);
  const Shape *s = check_shape(L, 3);
  Call call;
  Status status;
  do status = api_world_update(open_call(L, &call), w, find_item(L, w), s, layers);
  while (made_room(L, w, &call, status));
  ANSWER(L, &call, status, 1, 2, 3, 4);
  return 0;
}

static int world_method_pose(lua_State *L) {
  World *w = check_world(L);
  const Shape *s = check_shape(L, 3);
  int arg = 4;
  Vec at = check_vec(L, &arg);
  double angle = optional_number(L, arg, 0);
  Call call;
  Status status;
  do status = api_world_pose(open_call(L, &call), w, find_item(L, w), s, at.x, at.y, angle);
  while (made_room(L, w, &call, status));
  ANSWER(L, &call, status, 1, 2, 3, 4, arg);
  return 0;
}

ALWAYS_INLINE int shift_item(lua_State *L,
                             Status (*shift)(Call *, World *, ItemId, double, double)) {
  static const int args[] = {1, 2, 3};
  World *w = check_world(L);
  int arg = 3;
  Vec v = check_vec(L, &arg);
  Call call;
  answer_or_raise(L, &call, shift(open_call(L, &call), w, find_item(L, w), v.x, v.y), args);
  return 0;
}

static int world_method_translate(lua_State *L) { return shift_item(L, api_world_translate); }
static int world_method_place(lua_State *L) { return shift_item(L, api_world_place); }

static int shrink_world(lua_State *L) {
  World *w = check_world(L);
  Call call;
  made_room(L, w, &call, api_world_shrink(open_call(L, &call), w));
  return 0;
}

/* Giving memory back takes some first. If that fails, the removal has still succeeded. */
static int world_method_remove(lua_State *L) {
  World *w = check_world(L);
  ItemId id = find_item(L, w);
  Call call;
  ANSWER(L, &call, api_world_remove(open_call(L, &call), w, id), 1, 2);
  lua_pushnil(L);
  anchor_item(L, id);
  for (int blocks = 2; blocks > 0 && api_world_shrink(&call, w) == API_NEEDS_ROOM; blocks--) {
    lua_rawgeti(L, SHARED, SHARED_SHRINKER);
    lua_pushvalue(L, 1);
    lua_pcall(L, 1, 0, 0);
  }
  return 0;
}

static int world_method_has(lua_State *L) {
  const World *w = check_world(L);
  Key key = key_of(L, 2);
  return push_boolean(L, api_world_find(w, &key) != NONE);
}

static int world_method_layers(lua_State *L) {
  World *w = check_world(L);
  double layers = optional_number(L, 3, NO_MASK);
  Call call;
  ANSWER(L, &call, api_world_layers(open_call(L, &call), w, find_item(L, w), layers), 1, 2, 3);
  push_unsigned(L, call.count);
  return 1;
}

static int world_method_position(lua_State *L) {
  const World *w = check_world(L);
  Call call;
  ANSWER(L, &call, api_world_position(open_call(L, &call), w, find_item(L, w)), 1, 2);
  return push_numbers(L, &call, 2);
}

static const Shape *check_item_shape(lua_State *L, const World *w, const Shape *out) {
  const Shape *s = NULL;
  Call call;
  ANSWER(L, &call, api_world_shape(open_call(L, &call), w, find_item(L, w), &s), 1, 2);
  if (out && out->kind != s->kind) type_error(L, 3, type_name_of((int)s->kind));
  return s;
}

/* The item is looked up again after an allocation, as a finaliser may have changed it. */
static int world_method_shape(lua_State *L) {
  const World *w = check_world(L);
  Shape *out = lua_isnoneornil(L, 3) ? NULL : check_shape(L, 3), copy = {0};
  for (size_t room = 0;; lua_newuserdatauv(L, room, 0)) {
    const Shape *s = check_item_shape(L, w, out);
    if (out && api_refill(out, s) == API_YES) break;
    shape_copy(&copy, s);
    if (!kind_has_outline(s->kind)) return push_shape(L, &copy);
    if (room >= api_clone_bytes(s)) {
      api_clone(lua_touserdata(L, -1), s);
      if (!out) return wrap_outline(L, s->kind);
      replace_outline(L, 3);
      break;
    }
    room = api_clone_bytes(s);
    lua_settop(L, 3);
  }
  lua_settop(L, 3);
  return 1;
}

static int world_method_items(lua_State *L) {
  const World *w = check_world(L);
  const int out = 2;
  check_out(L, out);
  make_out(L, out, w->count);
  Call call;
  ANSWER(L, &call, api_world_items(open_call(L, &call), w), 1);
  deliver(L, &call, write_items, &out);
  lua_settop(L, out);
  return 1;
}

/* Makes the world in argument 1 a copy of the one in argument 2, and returns it. */
static int copy_world(lua_State *L, World *w, const World *other) {
  Call call;
  Status status;
  do status = api_world_set(open_call(L, &call), w, other);
  while (made_room(L, w, &call, status));
  ANSWER(L, &call, status, 1, 2);
  int list = push_item_list(L);
  push_anchor(L, 2);
  for (const ItemId *id = call.found.items, *end = id + call.found.count; id < end; id++) {
    push_item(L, list + 1, *id);
    lua_rawseti(L, list, (int)*id + 1);
  }
  call_release(&call);
  lua_settop(L, 1);
  return 1;
}

static int world_method_set(lua_State *L) {
  World *w = check_world(L);
  return copy_world(L, w, check_object(L, 2, WORLD));
}

static int world_method_clone(lua_State *L) {
  const World *original = check_world(L);
  return copy_world(L, insert_world(L), original);
}

static int world_metamethod_len(lua_State *L) {
  lua_pushinteger(L, check_world(L)->count);
  return 1;
}

static int world_metamethod_tostring(lua_State *L) {
  int count = (int)check_world(L)->count;
  lua_pushfstring(L, "world(%d item%s)", count, count == 1 ? "" : "s");
  return 1;
}

INTERNAL void open_world(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__len", world_metamethod_len}, {"__tostring", world_metamethod_tostring}, {NULL, NULL}};
  static const luaL_Reg methods[] = {
      {"add", world_method_add},           {"update", world_method_update},
      {"pose", world_method_pose},         {"translate", world_method_translate},
      {"place", world_method_place},       {"remove", world_method_remove},
      {"has", world_method_has},           {"layers", world_method_layers},
      {"position", world_method_position}, {"shape", world_method_shape},
      {"items", world_method_items},       {"set", world_method_set},
      {"clone", world_method_clone},       {NULL, NULL}};
  add_function(L, ON_MODULE, "world", construct_world);
  add_metamethods(L, ON(WORLD), metamethods);
  add_functions(L, ON(WORLD), methods);
  push_function(L, shrink_world, 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_SHRINKER);
}
