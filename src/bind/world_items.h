/* A world's methods for adding, changing and looking at items. */
#ifndef GEOM2D_BIND_WORLD_ITEMS_H
#define GEOM2D_BIND_WORLD_ITEMS_H

#include "world_object.h"

/* Reads the shape in argument 3 as the world's own, and pushes what its slot is to anchor. */
static Shape check_entry(lua_State *L, const Shape *given) {
  check_bounded(L, 3, given);
  Shape s = hold_shape(L, 3, given);
  if (!kind_has_outline(s.kind)) {
    lua_pushvalue(L, 2);
    return s;
  }
  s.outline =
      world_outline_copy(lua_newuserdatauv(L, world_outline_bytes(s.outline), 1), s.outline);
  lua_pushvalue(L, 2);
  set_anchor(L, lua_gettop(L) - 1);
  return s;
}

/* Pops what a slot is to anchor. The table is presized, so this does not allocate. */
static void anchor_in_slot(lua_State *L, uint32_t slot) {
  push_anchor(L, 1);
  lua_insert(L, -2);
  lua_rawseti(L, -2, (int)slot + 1);
}

static int method_add(lua_State *L) {
  WorldObject *w = check_changeable_world(L);
  check_is_item(L);
  uint32_t layers = lua_isnoneornil(L, 4) ? 1 : check_mask(L, 4);
  Shape s = check_entry(L, check_shape(L, 3));
  s.tag = layers;
  if (w->world.count < MAX_COUNT) make_room(L, w);
  if (w->world.count >= MAX_COUNT) argument_error(L, 2, "more than 2^26 items");
  Key key = key_of(L, 2);
  if (item_table_find(&w->table, &key) != NONE)
    argument_error(L, 2, "item is already in the world");
  anchor_in_slot(L, w->world.slots);
  item_table_put(&w->table, world_add(&w->world, &s), key);
  return 0;
}

/* An outline that is laid out like the item's old one, as a turned copy is, takes over its memory.
 */
static bool update_in_place(lua_State *L, WorldObject *w, const Shape *given, Shape *s) {
  if (!kind_has_outline(given->kind)) return false;
  const Shape *old = &w->world.shapes[check_item(L, w)];
  if (old->kind != given->kind || !outlines_fit_alike(old->outline, given->outline)) return false;
  *s = (Shape){.kind = old->kind, .outline = world_outline_copy(old->outline, given->outline)};
  return true;
}

static int method_update(lua_State *L) {
  WorldObject *w = check_changeable_world(L);
  bool keeps_layers = lua_isnoneornil(L, 4);
  uint32_t layers = keeps_layers ? 0 : check_mask(L, 4);
  const Shape *given = check_shape(L, 3);
  Shape s;
  bool in_place = update_in_place(L, w, given, &s);
  if (!in_place) s = check_entry(L, given);
  uint32_t slot = check_item(L, w);
  const Shape *old = &w->world.shapes[slot];
  s.tag = keeps_layers ? old->tag : layers;
  if (!in_place && (kind_has_outline(s.kind) || kind_has_outline(old->kind))) {
    anchor_in_slot(L, slot);
    w->table.keys[slot] = key_of(L, 2); /* an equal string may be another object */
  }
  world_update(&w->world, slot, &s);
  return 0;
}

static int method_translate(lua_State *L) {
  WorldObject *w = check_changeable_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  check_flaw(L, 3, world_translate(&w->world, check_item(L, w), by));
  return 0;
}

static int method_remove(lua_State *L) {
  WorldObject *w = check_changeable_world(L);
  if (is_oversized(&w->world)) resize_world(L, w);
  uint32_t slot = check_item(L, w);
  lua_pushnil(L);
  anchor_in_slot(L, slot);
  item_table_remove(&w->table, slot);
  world_remove(&w->world, slot);
  return 0;
}

static int method_has(lua_State *L) {
  return push_boolean(L, find_item(L, check_world(L)) != NONE);
}

static int method_shape(lua_State *L) {
  const WorldObject *w = check_world(L);
  uint32_t slot = check_item(L, w);
  Shape held = w->world.shapes[slot];
  lua_rawgeti(L, push_item_list(L), (int)slot + 1); /* keeps an outline alive */
  return push_clone(L, &held);
}

static int method_position(lua_State *L) {
  const WorldObject *w = check_world(L);
  return push_vec(L, shape_position(&w->world.shapes[check_item(L, w)]));
}

static int method_items(lua_State *L) {
  const World *w = &check_world(L)->world;
  check_out(L, 2);
  make_out(L, 2, w->count);
  int list = push_item_list(L), count = 0;
  for (uint32_t slot = 0; slot < w->slots; slot++) {
    if (!slot_is_used(w, slot)) continue;
    push_item(L, list, w, slot);
    lua_rawseti(L, 2, ++count);
  }
  return push_trimmed(L, 2, w->count);
}

static int world_length(lua_State *L) {
  lua_pushinteger(L, check_world(L)->world.count);
  return 1;
}

static int world_tostring(lua_State *L) {
  int count = (int)check_world(L)->world.count;
  lua_pushfstring(L, "world(%d item%s)", count, count == 1 ? "" : "s");
  return 1;
}

static const luaL_Reg world_item_methods[] = {
    {"add", method_add},           {"update", method_update}, {"translate", method_translate},
    {"remove", method_remove},     {"has", method_has},       {"shape", method_shape},
    {"position", method_position}, {"items", method_items},   {NULL, NULL}};

#endif
