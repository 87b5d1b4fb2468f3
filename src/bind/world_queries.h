/* A world's methods for asking, moving and seeing.
 *
 * Slots go out of date once a finaliser can run. So tables for results are made before a query, and
 * writers turn every slot into its item before they allocate anything that could start a
 * collection. */
#pragma once
#include "../world/bounce.h"
#include "../world/move.h"
#include "../world/pairs.h"
#include "../world/visibility.h"
#include "filter.h"
#include "verbs.h"

/* A list of results, and the argument that is the table for it. */
typedef struct {
  List list;
  const World *world;
  int out;
} Found;

INLINE List *found_open(Found *found, lua_State *L, int out, Query *q, size_t item_size) {
  make_out(L, out, 0);
  list_open(&found->list, &q->scratch, item_size);
  found->world = q->world;
  found->out = out;
  return &found->list;
}

static int push_counted(lua_State *L, const Found *found, size_t length) {
  push_trimmed(L, found->out, length);
  lua_pushinteger(L, (lua_Integer)found->list.count);
  return 2;
}

static int write_items(lua_State *L, const void *data) {
  const Found *found = data;
  const uint64_t *slots = found->list.items;
  int list = push_item_list(L);
  for (size_t i = 0; i < found->list.count; i++) {
    push_item(L, list, found->world, (uint32_t)slots[i]);
    lua_rawseti(L, found->out, (int)i + 1);
  }
  return push_counted(L, found, found->list.count);
}

static int write_item_pairs(lua_State *L, const void *data) {
  const Found *found = data;
  const uint64_t *keys = found->list.items;
  int list = push_item_list(L);
  for (size_t i = 0; i < 2 * found->list.count; i++) {
    push_item(L, list, found->world, (uint32_t)(keys[i / 2] >> (i % 2 ? 0 : 32)));
    lua_rawseti(L, found->out, (int)i + 1);
  }
  return push_counted(L, found, 2 * found->list.count);
}

/* Pushes the hit table at an index of `out`. One that an earlier call made is used again; it is
 * known by its metatable, so a user's own table is never overwritten. */
static void push_hit_table(lua_State *L, int out, int index, int metatable) {
  lua_rawgeti(L, out, index);
  if (lua_istable(L, -1) && lua_getmetatable(L, -1) && lua_rawequal(L, -1, metatable)) {
    lua_pop(L, 1);
    return;
  }
  lua_settop(L, metatable);
  lua_createtable(L, 0, 6);
  lua_pushvalue(L, metatable);
  lua_setmetatable(L, -2);
  lua_pushvalue(L, -1);
  lua_rawseti(L, out, index);
}

/* The items wait past the end of the list while the hit tables are made. */
static int write_encounters(lua_State *L, const Found *found, bool with_t) {
  static const char *const names[] = {"t", "x", "y", "nx", "ny"};
  const Encounter *hits = found->list.items;
  int count = (int)found->list.count, out = found->out, list = push_item_list(L);
  for (int i = 0; i < count; i++) {
    push_item(L, list, found->world, hits[i].slot);
    lua_rawseti(L, out, count + i + 1);
  }
  lua_rawgeti(L, SHARED, SHARED_HIT_METATABLE);
  for (int i = 0; i < count; i++) {
    Collision c = hits[i].collision;
    double values[] = {c.t, c.at.x, c.at.y, c.normal.x, c.normal.y};
    push_hit_table(L, out, i + 1, list + 1);
    lua_rawgeti(L, out, count + i + 1);
    lua_setfield(L, -2, "item");
    for (int k = 0; k < 5; k++) {
      if (k > 0 || with_t) push_number(L, values[k]);
      else lua_pushnil(L);
      lua_setfield(L, -2, names[k]);
    }
    lua_pop(L, 1);
  }
  return push_counted(L, found, (size_t)count);
}

static int write_hits(lua_State *L, const void *found) { return write_encounters(L, found, true); }
static int write_contacts(lua_State *L, const void *found) {
  return write_encounters(L, found, false);
}

INLINE int push_found_item(lua_State *L, const Query *q, uint32_t slot) {
  if (slot == NONE) return push_nil(L);
  push_anchor(L, 1);
  push_item(L, -1, q->world, slot);
  return 1;
}

static int method_query(lua_State *L) {
  WorldObject *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  Request request;
  Query *q = check_filter(L, 3, w, &request);
  check_out(L, 4);
  Shape s = hold_shape(L, 2, given);
  Found found;
  world_query(q, &s, found_open(&found, L, 4, q, sizeof(uint64_t)));
  return deliver(L, &q->scratch, write_items, &found);
}

static int method_any(lua_State *L) {
  WorldObject *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  Request request;
  Query *q = check_filter(L, 3, w, &request);
  Shape s = hold_shape(L, 2, given);
  return push_found_item(L, q, world_any(q, &s));
}

static int method_nearest(lua_State *L) {
  WorldObject *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  Request request;
  Query *q = check_filter(L, 3, w, &request);
  Shape s = hold_shape(L, 2, given);
  Gap gap;
  uint32_t slot = world_nearest(q, &s, &gap);
  push_found_item(L, q, slot);
  if (slot == NONE) return 1;
  push_number(L, gap.distance);
  return 2 + push_vec(L, gap.on_b);
}

/* Reads a ray, a segment, or a segment's constructor arguments, and steps past it. */
INLINE Piece check_world_cast(lua_State *L, int *arg) {
  const Shape *s = test_object(L, *arg);
  if (s && s->kind != POINT) return check_cast(L, (*arg)++, s);
  Vec a = check_vec(L, arg);
  return piece_between(a, check_vec(L, arg));
}

static int method_raycast(lua_State *L) {
  WorldObject *w = check_world(L);
  int arg = 2;
  Piece cast = check_world_cast(L, &arg);
  Request request;
  Query *q = check_filter(L, arg, w, &request);
  Hit hit;
  uint32_t slot = world_raycast(q, &cast, &hit);
  push_found_item(L, q, slot);
  return slot == NONE ? 1 : 1 + push_collision(L, (Collision){hit.t, hit.at, hit.normal});
}

static int method_raycast_all(lua_State *L) {
  WorldObject *w = check_world(L);
  int arg = 2;
  Piece cast = check_world_cast(L, &arg);
  Request request;
  Query *q = check_filter(L, arg, w, &request);
  check_out(L, arg + 1);
  Found found;
  world_raycast_all(q, &cast, found_open(&found, L, arg + 1, q, sizeof(Encounter)));
  return deliver(L, &q->scratch, write_hits, &found);
}

static Mask check_optional_mask(lua_State *L, int arg) {
  return lua_isnoneornil(L, arg) ? (Mask){false, 0} : (Mask){true, check_mask(L, arg)};
}

static int method_pairs(lua_State *L) {
  Query q = {.world = &check_world(L)->world, .scratch = scratch_of(L)};
  Mask a = check_optional_mask(L, 2), b = check_optional_mask(L, 3);
  check_out(L, 4);
  Found found;
  world_pairs(q.world, a, b, found_open(&found, L, 4, &q, sizeof(uint64_t)));
  return deliver(L, &q.scratch, write_item_pairs, &found);
}

static int method_sweep(lua_State *L) {
  WorldObject *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  int arg = 3;
  Vec move = check_vec(L, &arg);
  check_mover(L, 2, given);
  Request request;
  Query *q = check_filter(L, arg, w, &request);
  Shape mover = hold_shape(L, 2, given);
  Collision collision;
  uint32_t slot = world_sweep(q, &mover, move, &collision);
  push_found_item(L, q, slot);
  return slot == NONE ? 1 : 1 + push_collision(L, collision);
}

/* Frees the scratch memory and raises, if there is a flaw. */
static void check_outcome(lua_State *L, int arg, Query *q, Flaw flaw) {
  if (flaw != VALID) scratch_clear(&q->scratch);
  check_flaw(L, arg, flaw);
}

static uint32_t check_moving_item(lua_State *L, const WorldObject *w) {
  uint32_t slot = check_item(L, w);
  check_mover(L, 2, &w->world.shapes[slot]);
  return slot;
}

/* The item is placed last, so that an error on the way leaves it where it was. */
static int method_move(lua_State *L) {
  WorldObject *w = check_changeable_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg), end;
  Request request;
  Query *q = check_filter(L, arg, w, &request);
  bool wants_hits = !lua_isnoneornil(L, arg + 1);
  if (wants_hits) check_out(L, arg + 1);
  uint32_t slot = check_moving_item(L, w);
  Found found;
  found.world = &w->world;
  found.out = arg + 1;
  list_open(&found.list, &q->scratch, sizeof(Encounter));
  check_outcome(L, 3, q, world_move(q, slot, by, &found.list, wants_hits, &end));
  if (wants_hits) {
    deliver(L, &q->scratch, write_contacts, &found);
    slot = check_moving_item(L, w);
  }
  scratch_clear(&q->scratch);
  check_flaw(L, 3, world_place(&w->world, slot, end));
  push_vec(L, end);
  lua_pushinteger(L, (lua_Integer)found.list.count);
  return 3;
}

typedef struct {
  Found met;
  List path;
} Beam;

static int write_beam(lua_State *L, const void *data) {
  const Beam *beam = data;
  write_items(L, &beam->met);
  lua_pushnil(L);
  push_vertices(L, lua_gettop(L), beam->path.items, beam->path.count);
  lua_pushvalue(L, beam->met.out);
  return 2;
}

static int method_bounce(lua_State *L) {
  WorldObject *w = check_world(L);
  int arg = 2;
  const Shape *given = test_object(L, arg);
  if (given && given->kind != POINT) check_kind(L, arg, SEGMENT);
  Piece leg = check_world_cast(L, &arg);
  Request request;
  Query *q = check_filter(L, arg++, w, &request);
  uint32_t limit =
      lua_isnoneornil(L, arg)
          ? 100
          : check_whole(L, arg, MAX_COUNT, "limit must be a whole number from 0 to 2^26");
  lua_settop(L, arg);
  lua_pushnil(L);
  Beam beam;
  List *met = found_open(&beam.met, L, arg + 1, q, sizeof(uint64_t));
  list_open(&beam.path, &q->scratch, sizeof(Vec));
  check_outcome(L, 2, q, world_bounce(q, leg, limit, &beam.path, met));
  return deliver(L, &q->scratch, write_beam, &beam);
}

static int write_vertices(lua_State *L, const void *data) {
  const Found *found = data;
  return push_vertices(L, found->out, found->list.items, found->list.count);
}

static int method_visibility(lua_State *L) {
  WorldObject *w = check_world(L);
  int arg = 2;
  Vec eye = check_vec(L, &arg);
  Box view = rect_box(check_kind(L, arg, RECT));
  if (!box_covers(view, box_at(eye))) argument_error(L, 2, "the viewpoint must lie in the rect");
  Request request;
  Query *q = check_filter(L, arg + 1, w, &request);
  check_out(L, arg + 2);
  Found found;
  found.out = arg + 2;
  list_open(&found.list, &q->scratch, sizeof(Vec));
  world_visibility(q, eye, view, &found.list);
  return deliver(L, &q->scratch, write_vertices, &found);
}

static const luaL_Reg world_query_methods[] = {{"query", method_query},
                                               {"any", method_any},
                                               {"nearest", method_nearest},
                                               {"raycast", method_raycast},
                                               {"raycast_all", method_raycast_all},
                                               {"pairs", method_pairs},
                                               {"sweep", method_sweep},
                                               {"move", method_move},
                                               {"bounce", method_bounce},
                                               {"visibility", method_visibility},
                                               {NULL, NULL}};
