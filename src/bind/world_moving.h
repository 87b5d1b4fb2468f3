/* A world's methods for moving and seeing. */
#ifndef GEOM2D_BIND_WORLD_MOVING_H
#define GEOM2D_BIND_WORLD_MOVING_H

#include "../world/bounce.h"
#include "../world/move.h"
#include "../world/visibility.h"
#include "world_queries.h"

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
  list_open(&found.list, &q->scratch, sizeof(ItemHit));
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

static const luaL_Reg world_moving_methods[] = {{"move", method_move},
                                                {"bounce", method_bounce},
                                                {"visibility", method_visibility},
                                                {NULL, NULL}};

#endif
