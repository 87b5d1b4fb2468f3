/* The verbs on two shapes, each both a function and a method. */
#include "module.h"
#include "results.h"

INTERNAL int bind_intersects(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  CONTEXT(c, L);
  return push_boolean(L, ANSWER(L, c, geom2d_intersects(c, a, b), 1, 2));
}

INTERNAL int bind_within(lua_State *L) {
  const Shape *a = check_shape(L, 1), *b = check_shape(L, 2);
  CONTEXT(c, L);
  return push_boolean(L, ANSWER(L, c, geom2d_within(c, a, b, check_number(L, 3)), 1, 2, 3));
}

INTERNAL int bind_contains(lua_State *L) {
  Shape point;
  int arg = 2;
  const Shape *a = check_shape(L, 1), *b = check_shape_or_xy(L, &arg, &point);
  CONTEXT(c, L);
  return push_boolean(L, ANSWER(L, c, geom2d_contains(c, a, b), 1, 2));
}

static int write_shapes(lua_State *L, const void *listing) {
  const Listing *list = listing;
  make_out(L, list->out, list->count);
  for (size_t i = 0; i < list->count; i++) {
    push_shape(L, (const Shape *)list->elements + i);
    lua_rawseti(L, list->out, (int)i + 1);
  }
  return push_trimmed(L, list->out, list->count);
}

INTERNAL int bind_intersections(lua_State *L) {
  const Shape *a = check_shape(L, 1), *b = check_shape(L, 2);
  check_out(L, 3);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Shapes, Shape, places);
  ANSWER(L, c, geom2d_intersections(c, a, b, &places), 1, 2);
  return DELIVER_LIST(L, write_shapes, &places, 3);
}

INTERNAL int bind_distance(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  CONTEXT(c, L);
  geom2d_ClosestPoints closest;
  ANSWER(L, c, geom2d_distance(c, a, b, &closest), 1, 2);
  push_number(L, closest.distance);
  push_vec(L, closest.on_a);
  return 3 + push_vec(L, closest.on_b);
}

INTERNAL int bind_raycast(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  CONTEXT(c, L);
  geom2d_Hit hit;
  if (!ANSWER(L, c, geom2d_raycast(c, a, b, &hit), 1, 2)) return push_nil(L);
  return push_hit(L, hit.t, hit.point, hit.normal);
}

INTERNAL int bind_penetration(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  CONTEXT(c, L);
  geom2d_Penetration way_out;
  if (!ANSWER(L, c, geom2d_penetration(c, a, b, &way_out), 1, 2)) return push_nil(L);
  push_number(L, way_out.depth);
  return 1 + push_vec(L, way_out.normal);
}

INTERNAL int bind_relate(lua_State *L) {
  const Shape *a = check_kind(L, 1, GEOM2D_SEGMENT), *b = check_kind(L, 2, GEOM2D_SEGMENT);
  CONTEXT(c, L);
  geom2d_Relation relation;
  ANSWER(L, c, geom2d_relate(c, a, b, &relation), 1, 2);
  lua_pushstring(L, relation_names[relation.kind]);
  return relation.has_times ? 1 + push_vec(L, vec(relation.r, relation.s)) : 1;
}
