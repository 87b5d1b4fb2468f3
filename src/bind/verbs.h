/* The verbs on two shapes, each both a function and a method. */
#ifndef GEOM2D_BIND_VERBS_H
#define GEOM2D_BIND_VERBS_H

#include "../core/verb/intersections.h"
#include "../core/verb/raycast.h"
#include "../core/verb/relate.h"
#include "results.h"

static int verb_intersects(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  return push_boolean(L, shapes_intersects(a, b));
}

static int verb_within(lua_State *L) {
  const Shape *a = check_shape(L, 1), *b = check_shape(L, 2);
  return push_boolean(L, shapes_within(a, b, check_length(L, 3, "distance")));
}

static int verb_contains(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  if (b->kind == POINT) return push_boolean(L, shape_holds(a, b->points[0]));
  Scratch scratch = scratch_of(L);
  return push_boolean(L, shapes_contains(a, b, &scratch));
}

static int write_shapes(lua_State *L, const void *found) {
  const List *list = found;
  make_out(L, 3, list->count);
  for (size_t i = 0; i < list->count; i++) {
    push_shape(L, (const Shape *)list->items + i);
    lua_rawseti(L, 3, (int)i + 1);
  }
  return push_trimmed(L, 3, list->count);
}

static int verb_intersections(lua_State *L) {
  const Shape *a = check_shape(L, 1), *b = check_shape(L, 2);
  check_out(L, 3);
  Scratch scratch = scratch_of(L);
  List found;
  list_open(&found, &scratch, sizeof(Shape));
  shapes_intersections(a, b, &found);
  for (size_t i = 0; i < found.count; i++) {
    if (vec_is_finite(((const Shape *)found.items)[i].points[0])) continue;
    scratch_clear(&scratch);
    check_flaw(L, 2, TOO_LARGE);
  }
  return deliver(L, &scratch, write_shapes, &found);
}

static int verb_distance(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  ClosestPoints gap = shapes_distance(a, b);
  push_number(L, gap.distance);
  return 1 + push_two_vecs(L, gap.on_a, gap.on_b);
}

INLINE Piece check_cast(lua_State *L, int arg, const Shape *s) {
  if (s->kind != SEGMENT && s->kind != RAY) type_error(L, arg, "ray or segment");
  return single_piece(s);
}

static int verb_raycast(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  Piece cast = check_cast(L, 1, a);
  Hit hit;
  if (!shape_raycast(&cast, b, &hit)) return push_nil(L);
  return push_collision(L, hit_collision(&hit, &cast));
}

static int verb_penetration(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  check_bounded(L, 1, a);
  check_bounded(L, 2, b);
  if (!shapes_intersects(a, b)) return push_nil(L);
  Scratch scratch = scratch_of(L);
  Penetration way_out = shapes_penetration(a, b, &scratch);
  push_number(L, way_out.depth);
  return 1 + push_vec(L, way_out.normal);
}

static int verb_sweep(lua_State *L) {
  const Shape *mover = check_shape(L, 1);
  int arg = 2;
  Vec move = check_vec(L, &arg);
  const Shape *obstacle = check_shape(L, arg);
  check_mover(L, 1, mover);
  Scratch scratch = scratch_of(L);
  Collision collision;
  return shapes_sweep(mover, move, obstacle, &scratch, &collision) ? push_collision(L, collision)
                                                                   : push_nil(L);
}

static int verb_relate(lua_State *L) {
  static const char *const names[] = {"cross",   "touch", "apart",    "parallel",
                                      "overlap", "abut",  "collinear"};
  Piece a = segment_piece(check_kind(L, 1, SEGMENT)), b = segment_piece(check_kind(L, 2, SEGMENT));
  Relation relation = segments_relate(a, b);
  lua_pushstring(L, names[relation.kind]);
  return relation.has_times ? 1 + push_vec(L, vec(relation.r, relation.s)) : 1;
}

static const luaL_Reg verb_functions[] = {
    {"intersects", verb_intersects},   {"within", verb_within},
    {"contains", verb_contains},       {"intersections", verb_intersections},
    {"distance", verb_distance},       {"raycast", verb_raycast},
    {"penetration", verb_penetration}, {"sweep", verb_sweep},
    {"relate", verb_relate},           {NULL, NULL}};

#endif
