/* Points as vectors. */
#ifndef GEOM2D_BIND_VECTOR_H
#define GEOM2D_BIND_VECTOR_H

#include "results.h"

static int push_point(lua_State *L, Vec v) {
  check_flaw(L, 2, vec_is_finite(v) ? VALID : TOO_LARGE);
  Shape point = shape_of_point(v);
  return push_shape(L, &point);
}

INLINE Vec check_self(lua_State *L) { return check_kind(L, 1, POINT)->points[0]; }

static int vector_add(lua_State *L) {
  Vec a = check_point(L, 1);
  return push_point(L, vec_add(a, check_point(L, 2)));
}

static int vector_sub(lua_State *L) {
  Vec a = check_point(L, 1);
  return push_point(L, vec_sub(a, check_point(L, 2)));
}

static int vector_mul(lua_State *L) {
  int number = lua_isuserdata(L, 1) ? 2 : 1;
  Vec v = check_kind(L, 3 - number, POINT)->points[0];
  if (test_object(L, number))
    argument_error(L, number, "number expected, got a shape: for two points, use dot or cross");
  return push_point(L, vec_times(v, check_number(L, number)));
}

static int vector_div(lua_State *L) {
  Vec v = check_self(L);
  double divisor = check_number(L, 2);
  if (divisor == 0) argument_error(L, 2, "division by zero");
  return push_point(L, vec(v.x / divisor, v.y / divisor));
}

static int vector_unm(lua_State *L) { return push_point(L, vec_negated(check_self(L))); }

static int push_product(lua_State *L, bool is_dot) {
  Vec u = check_self(L);
  int arg = 2;
  Vec v = check_vec(L, &arg);
  push_number(L, unscaled(is_dot ? dot_value(span_of(u), span_of(v))
                                 : cross_value(span_of(u), span_of(v))));
  return 1;
}

static int vector_dot(lua_State *L) { return push_product(L, true); }
static int vector_cross(lua_State *L) { return push_product(L, false); }

static int vector_length(lua_State *L) {
  push_number(L, unscaled(span_length(span_of(check_self(L)))));
  return 1;
}

static int vector_normalized(lua_State *L) {
  Vec v = check_self(L);
  return push_point(L, vec_is_zero(v) ? v : span_unit(span_of(v)));
}

/* Turns a shape by the angle and the optional centre in arguments 2 on. */
static void rotate_by_arguments(lua_State *L, Shape *s) {
  double angle = check_number(L, 2);
  int arg = 3;
  Vec centre = lua_isnoneornil(L, 3) && lua_isnoneornil(L, 4) ? vec(0, 0) : check_vec(L, &arg);
  check_flaw(L, 2, shape_rotate(s, angle, centre));
}

static int vector_rotated(lua_State *L) {
  Shape point = shape_of_point(check_self(L));
  rotate_by_arguments(L, &point);
  return push_shape(L, &point);
}

static const luaL_Reg vector_operators[] = {{"__add", vector_add}, {"__sub", vector_sub},
                                            {"__mul", vector_mul}, {"__div", vector_div},
                                            {"__unm", vector_unm}, {NULL, NULL}};

static const luaL_Reg vector_methods[] = {
    {"dot", vector_dot},         {"cross", vector_cross},
    {"length", vector_length},   {"normalized", vector_normalized},
    {"rotated", vector_rotated}, {NULL, NULL}};

#endif
