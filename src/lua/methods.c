/* The methods that concern one shape. */
#include "mistakes.h"
#include "module.h"
#include "results.h"

INTERNAL int bind_type(lua_State *L) {
  int type = type_of(L, 1);
  lua_pushstring(L, type < 0 ? NULL : type_name_of(type));
  return 1;
}

/* Pushes a flat list for each ring of a Listing. With an `out`, they go into that table instead. */
static int write_rings(lua_State *L, const void *listing) {
  const Listing *list = listing;
  const geom2d_Ring *rings = list->elements;
  if (list->out) make_out(L, list->out, list->count);
  else luaL_checkstack(L, (int)list->count + 2, "too many holes to unpack: use rings");
  for (size_t i = 0; i < list->count; i++) {
    push_vertices(L, 0, rings[i].vertices, rings[i].count);
    if (list->out) lua_rawseti(L, list->out, (int)i + 1);
  }
  return list->out ? push_trimmed(L, list->out, list->count) : (int)list->count;
}

/* For the polygon in argument 1. */
static int push_rings(lua_State *L, bool as_one_list) {
  const Shape *given = check_kind(L, 1, GEOM2D_POLYGON);
  lua_settop(L, 1);
  lua_pushnil(L);
  Shape polygon;
  hold_shape(L, 1, given, &polygon);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_Rings, geom2d_Ring, rings);
  ANSWER(L, c, geom2d_rings(c, &polygon, &rings), 1);
  return DELIVER_LIST(L, write_rings, &rings, as_one_list ? 2 : 0);
}

INTERNAL int bind_rings(lua_State *L) { return push_rings(L, true); }

INTERNAL int bind_vertices(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  CONTEXT(c, L);
  geom2d_Ring ring;
  ANSWER(L, c, geom2d_vertices(c, s, &ring), 1);
  check_out(L, 2);
  push_anchor(L, 1); /* the outline, which a finaliser could otherwise let go of */
  return push_vertices(L, 2, ring.vertices, ring.count);
}

INTERNAL int bind_unpack(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  if (s->kind == GEOM2D_POLYGON) return push_rings(L, false);
  lua_settop(L, 1);
  if (s->kind == GEOM2D_POLYLINE) return bind_vertices(L);
  CONTEXT(c, L);
  double numbers[MAX_NUMBERS];
  size_t count;
  ANSWER(L, c, geom2d_unpack(c, s, numbers, &count), 1);
  for (size_t i = 0; i < count; i++) push_number(L, numbers[i]);
  return (int)count;
}

INTERNAL int bind_translate(lua_State *L) {
  Shape *s = check_shape(L, 1);
  int arg = 2;
  Vec by = check_vec(L, &arg);
  CONTEXT(c, L);
  ANSWER(L, c, geom2d_translate(c, s, by), 1, 2);
  lua_settop(L, 1);
  return 1;
}

/* Turns or scales a shape by the number and the optional centre in arguments 2 on. */
static int about_centre(lua_State *L, Shape *s, Status (*by)(Context *, Shape *, double, Vec)) {
  double amount = check_number(L, 2);
  int arg = 3;
  Vec centre = optional_vec(L, &arg);
  CONTEXT(c, L);
  ANSWER(L, c, by(c, s, amount, centre), 1, 2, 3);
  lua_settop(L, 1);
  return 1;
}

INTERNAL int bind_rotate(lua_State *L) { return about_centre(L, check_shape(L, 1), geom2d_rotate); }

INTERNAL int bind_scale(lua_State *L) {
  Shape *s = check_shape(L, 1);
  refuse_two_factors(L, 2);
  return about_centre(L, s, geom2d_scale);
}

INTERNAL int bind_transform(lua_State *L) {
  Shape *s = check_shape(L, 1);
  geom2d_Matrix m;
  m.xx = check_number(L, 2);
  m.xy = check_number(L, 3);
  m.yx = check_number(L, 4);
  m.yy = check_number(L, 5);
  int arg = 6;
  Vec by = optional_vec(L, &arg);
  CONTEXT(c, L);
  ANSWER(L, c, geom2d_transform(c, s, m, by), 1, 2, 6);
  lua_settop(L, 1);
  return 1;
}

INTERNAL int bind_rotated(lua_State *L) {
  Shape point = shape_of_point(check_kind(L, 1, GEOM2D_POINT)->points[0]);
  about_centre(L, &point, geom2d_rotate);
  return push_shape(L, &point);
}

INTERNAL int bind_at(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  CONTEXT(c, L);
  Vec point;
  ANSWER(L, c, geom2d_at(c, s, check_number(L, 2), &point), 1, 2);
  return push_vec(L, point);
}

INTERNAL int bind_along(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  CONTEXT(c, L);
  Vec point, direction;
  ANSWER(L, c, geom2d_along(c, s, check_number(L, 2), &point, &direction), 1, 2);
  push_vec(L, point);
  return 2 + push_vec(L, direction);
}

INTERNAL int bind_bounds(lua_State *L) {
  CONTEXT(c, L);
  Box bounds;
  ANSWER(L, c, geom2d_bounds(c, check_shape(L, 1), &bounds), 1);
  push_vec(L, bounds.min);
  return 2 + push_vec(L, bounds.max);
}

static int push_measure(lua_State *L, Status (*measure)(Context *, const Shape *, double *)) {
  CONTEXT(c, L);
  double size;
  ANSWER(L, c, measure(c, check_shape(L, 1), &size), 1);
  return push_number(L, size);
}

INTERNAL int bind_length(lua_State *L) { return push_measure(L, geom2d_length); }
INTERNAL int bind_area(lua_State *L) { return push_measure(L, geom2d_area); }

INTERNAL int bind_centroid(lua_State *L) {
  CONTEXT(c, L);
  Vec centroid;
  ANSWER(L, c, geom2d_centroid(c, check_shape(L, 1), &centroid), 1);
  return push_vec(L, centroid);
}

static int push_whether(lua_State *L, Status (*question)(Context *, const Shape *)) {
  CONTEXT(c, L);
  return push_boolean(L, ANSWER(L, c, question(c, check_shape(L, 1)), 1));
}

INTERNAL int bind_is_convex(lua_State *L) { return push_whether(L, geom2d_is_convex); }
INTERNAL int bind_is_simple(lua_State *L) { return push_whether(L, geom2d_is_simple); }
