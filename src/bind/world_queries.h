/* A world's methods for asking what is where. */
#ifndef GEOM2D_BIND_WORLD_QUERIES_H
#define GEOM2D_BIND_WORLD_QUERIES_H

#include "../world/pairs.h"
#include "verbs.h"
#include "world_results.h"

/* Reads `world, shape [, filter]`, and holds the shape. */
INLINE Query *check_question(lua_State *L, Request *request, Shape *s) {
  WorldObject *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  Query *q = check_filter(L, 3, w, request);
  *s = hold_shape(L, 2, given);
  return q;
}

static int method_query(lua_State *L) {
  if (lua_gettop(L) > 1) check_out(L, 4); /* before anything is pushed */
  Request request;
  Shape s;
  Query *q = check_question(L, &request, &s);
  Found found;
  world_query(q, &s, found_open(&found, L, 4, q, sizeof(uint64_t)));
  return deliver(L, &q->scratch, write_items, &found);
}

static int method_any(lua_State *L) {
  Request request;
  Shape s;
  Query *q = check_question(L, &request, &s);
  return push_found_item(L, q, world_any(q, &s));
}

static int method_nearest(lua_State *L) {
  Request request;
  Shape s;
  Query *q = check_question(L, &request, &s);
  ClosestPoints gap;
  uint32_t slot = world_nearest(q, &s, &gap);
  push_found_item(L, q, slot);
  if (slot == NONE) return 1;
  push_number(L, gap.distance);
  return 2 + push_vec(L, gap.on_b);
}

/* Reads a ray, a segment, or a segment's constructor arguments, and steps past it. */
ALWAYS_INLINE Piece check_world_cast(lua_State *L, int *arg) {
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
  Collision collision = {0};
  uint32_t slot = world_raycast(q, &cast, &collision);
  push_found_item(L, q, slot);
  return slot == NONE ? 1 : 1 + push_collision(L, collision);
}

static int method_raycast_all(lua_State *L) {
  WorldObject *w = check_world(L);
  int arg = 2;
  Piece cast = check_world_cast(L, &arg);
  Request request;
  Query *q = check_filter(L, arg, w, &request);
  check_out(L, arg + 1);
  Found found;
  world_raycast_all(q, &cast, found_open(&found, L, arg + 1, q, sizeof(ItemHit)));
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

static const luaL_Reg world_query_methods[] = {{"query", method_query},
                                               {"any", method_any},
                                               {"nearest", method_nearest},
                                               {"raycast", method_raycast},
                                               {"raycast_all", method_raycast_all},
                                               {"pairs", method_pairs},
                                               {"sweep", method_sweep},

                                               {NULL, NULL}};

#endif
