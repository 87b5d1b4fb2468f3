/* A world's methods for adding, changing, removing and looking at items. */
#include "hits.h"
#include "module.h"

/* Anchors the value at an absolute index as an item, or nil if that is 0. */
static void anchor_item(lua_State *L, geom2d_Item item, int index) {
  push_anchor(L, 1);
  if (index) lua_pushvalue(L, index);
  else lua_pushnil(L);
  lua_rawseti(L, -2, (int)item.index + 1);
  lua_pop(L, 1);
}

INTERNAL Status add_with_key(lua_State *L, Context *c, World *w, Key key, const Shape *s,
                             uint32_t layers, geom2d_User user, geom2d_Item *item) {
  Status status;
  do {
    REQUIRE_UNLOCKED(c, w);
    REQUIRE(c, item_table_find(&w->table, &key) == NONE, 1, "item is already in the world");
    status = geom2d_world_add(c, w, s, layers, user, item);
  } while (made_room(L, w, c, status));
  TRY(status);
  item_table_put(&w->table, item->index, key);
  anchor_item(L, *item, 2);
  return GEOM2D_OK;
}

INTERNAL int bind_world_add(lua_State *L) {
  World *w = check_world(L);
  Key key = check_key(L);
  const Shape *s = check_shape(L, 3);
  uint32_t layers = lua_isnoneornil(L, 4) ? 1 : check_mask(L, 4);
  CONTEXT(c, L);
  geom2d_Item item;
  ANSWER(L, c, add_with_key(L, c, w, key, s, layers, (geom2d_User){0}, &item), 2, 3);
  return 0;
}

static int give_room_back(lua_State *L, const void *room) {
  give_userdata_room(L, lua_touserdata(L, 1), *(const Room *)room);
  return 0;
}

/* Giving memory back takes some first. If that fails, the removal has still succeeded. */
INTERNAL Status remove_with_key(lua_State *L, Context *c, World *w, geom2d_Item item) {
  TRY(geom2d_world_remove(c, w, item));
  anchor_item(L, item, 0);
  Room room;
  for (int blocks = 2; blocks > 0 && has_room_to_spare(w, &room); blocks--)
    write_protected(L, 1, give_room_back, &room);
  return GEOM2D_OK;
}

INTERNAL int bind_world_remove(lua_State *L) {
  World *w = check_world(L);
  CONTEXT(c, L);
  ANSWER(L, c, remove_with_key(L, c, w, find_item(L, w)), 1, 2);
  return 0;
}

INTERNAL int bind_world_update(lua_State *L) {
  World *w = check_world(L);
  const Shape *s = check_shape(L, 3);
  uint32_t bits;
  const uint32_t *layers = optional_mask_in(L, 4, &bits);
  CONTEXT(c, L);
  Status status;
  do status = geom2d_world_update(c, w, find_item(L, w), s, layers);
  while (made_room(L, w, c, status));
  ANSWER(L, c, status, 1, 2, 3);
  return 0;
}

INTERNAL int bind_world_pose(lua_State *L) {
  World *w = check_world(L);
  const Shape *s = check_shape(L, 3);
  int arg = 4;
  Vec shift = check_vec(L, &arg);
  double angle = optional_number(L, arg, 0);
  CONTEXT(c, L);
  Status status;
  do status = geom2d_world_pose(c, w, find_item(L, w), s, shift, angle);
  while (made_room(L, w, c, status));
  ANSWER(L, c, status, 1, 2, 3, 4, arg);
  return 0;
}

ALWAYS_INLINE int shift_item(lua_State *L, bool is_relative) {
  static const int args[] = {1, 2, 3};
  World *w = check_world(L);
  int arg = 3;
  Vec v = check_vec(L, &arg);
  geom2d_Item item = find_item(L, w);
  CONTEXT(c, L);
  answer_or_raise(
      L, c, is_relative ? geom2d_world_translate(c, w, item, v) : geom2d_world_place(c, w, item, v),
      args);
  return 0;
}

INTERNAL int bind_world_translate(lua_State *L) { return shift_item(L, true); }
INTERNAL int bind_world_place(lua_State *L) { return shift_item(L, false); }

INTERNAL int bind_world_one_way(lua_State *L) {
  World *w = check_world(L);
  int arg = 3;
  Vec facing = optional_vec(L, &arg);
  if (arg > 3 && vec_is_zero(facing))
    argument_error(L, 3, "direction must not be 0, 0: leave it out to make the item solid");
  CONTEXT(c, L);
  ANSWER(L, c, geom2d_world_one_way(c, w, find_item(L, w), facing), 1, 2, 3);
  return 0;
}

INTERNAL int bind_world_side(lua_State *L) {
  const World *w = check_world(L);
  CONTEXT(c, L);
  Vec side;
  bool is_one_way = ANSWER(L, c, geom2d_world_side(c, w, find_item(L, w), &side), 1, 2);
  return is_one_way ? push_vec(L, side) : push_nil(L);
}

INTERNAL int bind_world_has(lua_State *L) {
  const World *w = check_world(L);
  CONTEXT(c, L);
  return push_boolean(L, ANSWER(L, c, geom2d_world_has(c, w, item_with_key(w, key_of(L, 2))), 1));
}

INTERNAL int bind_world_layers(lua_State *L) {
  World *w = check_world(L);
  uint32_t layers;
  bool sets = optional_mask_in(L, 3, &layers) != NULL;
  geom2d_Item item = find_item(L, w);
  CONTEXT(c, L);
  ANSWER(L, c,
         sets ? geom2d_world_set_layers(c, w, item, layers)
              : geom2d_world_layers(c, w, item, &layers),
         1, 2);
  push_unsigned(L, layers);
  return 1;
}

INTERNAL int bind_world_position(lua_State *L) {
  const World *w = check_world(L);
  CONTEXT(c, L);
  Vec position;
  ANSWER(L, c, geom2d_world_position(c, w, find_item(L, w), &position), 1, 2);
  return push_vec(L, position);
}

/* A context for copying an item's outline. A finaliser could change that, so its block cannot be
 * made in the middle of the call. The call fails instead, and is made again with one on top of the
 * stack. */
typedef struct {
  ScriptContext script;
  size_t ready;  /* the size of that block, or 0 */
  size_t wanted; /* that of the one that the call has asked for */
} Copying;

static bool allot_if_ready(ScriptContext *script, Allotment *allotments, size_t count) {
  Copying *copying = (Copying *)script; /* which starts with it */
  ASSERT(count == 1);
  copying->wanted = allotments->bytes;
  if (copying->wanted > copying->ready) return false;
  allotments->block = outline_block(script->context.allocator.data);
  return true;
}

INTERNAL int bind_world_shape(lua_State *L) {
  const World *w = check_world(L);
  Shape *out = lua_isnoneornil(L, 3) ? NULL : check_shape(L, 3), lent, made = {0};
  Copying copying;
  copying.script.allot = allot_if_ready;
  Context *c = open_context(L, &copying.script);
  for (copying.ready = 0;; push_outline_block(L, copying.ready = copying.wanted)) {
    ANSWER(L, c, geom2d_world_shape(c, w, find_item(L, w), &lent), 1, 2);
    if (out && out->kind != lent.kind) type_error(L, 3, kind_name(lent.kind));
    copying.wanted = 0;
    if ((out ? geom2d_set(c, out, &lent) : geom2d_clone(c, &lent, &made)) == GEOM2D_OK) break;
    lua_settop(L, 3);
  }
  if (!out) return copying.wanted ? wrap_outline(L, made.kind) : push_shape(L, &made);
  if (copying.wanted) replace_outline(L, 3);
  lua_settop(L, 3);
  return 1;
}

INTERNAL int bind_world_items(lua_State *L) {
  const World *w = check_world(L);
  const int out = 2;
  check_out(L, out);
  make_out(L, out, w->count);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Items, geom2d_Item, items);
  ANSWER(L, c, geom2d_world_items(c, w, &items), 1);
  DELIVER_LIST(L, write_items, &items, out);
  lua_settop(L, out);
  return 1;
}
