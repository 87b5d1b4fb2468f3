/* Points as vectors. */
#include "vectors.h"

#include "module.h"
#include "results.h"

static int push_point(lua_State *L, Vec v) {
  CONTEXT(c, L);
  ANSWER(L, c, outcome_of(c, 2, vec_is_finite(v) ? VALID : TOO_LARGE), 1, 2);
  Shape point = shape_of_point(tidy_vec(v));
  return push_shape(L, &point);
}

INLINE Vec check_self(lua_State *L) { return check_kind(L, 1, GEOM2D_POINT)->points[0]; }

static int push_sum(lua_State *L, double sign) {
  Vec a = check_point(L, 1), b = check_point(L, 2);
  return push_point(L, vec_step(a, b, sign));
}

static int vector_add(lua_State *L) { return push_sum(L, 1); }
static int vector_sub(lua_State *L) { return push_sum(L, -1); }
static int vector_unm(lua_State *L) { return push_point(L, vec_negated(check_self(L))); }

static int vector_mul(lua_State *L) {
  int number = lua_isuserdata(L, 1) ? 2 : 1;
  Vec v = check_kind(L, 3 - number, GEOM2D_POINT)->points[0];
  if (test_shape(L, number))
    argument_error(L, number, "number expected, got a shape: for two points, use dot or cross");
  return push_point(L, vec_times(v, check_number(L, number)));
}

static int vector_div(lua_State *L) {
  Vec v = check_self(L);
  double divisor = check_number(L, 2);
  if (divisor == 0) argument_error(L, 2, "division by zero");
  return push_point(L, vec(v.x / divisor, v.y / divisor));
}

INTERNAL Status point_cross(Context *c, const Shape *point, Vec v, double *product) {
  REQUIRE_KIND(c, point->kind == GEOM2D_POINT, 1, "point", point);
  REQUIRE_VEC(c, v, 2);
  *product = tidy(unscaled(cross_value(span_of(point->points[0]), span_of(v))));
  return GEOM2D_OK;
}

static int push_product(lua_State *L, Status (*multiply)(Context *, const Shape *, Vec, double *)) {
  Shape point = shape_of_point(check_self(L));
  int arg = 2;
  Vec v = check_vec(L, &arg);
  CONTEXT(c, L);
  double product;
  ANSWER(L, c, multiply(c, &point, v, &product), 1, 2);
  return push_number(L, product);
}

INTERNAL int bind_dot(lua_State *L) { return push_product(L, point_dot); }
INTERNAL int bind_cross(lua_State *L) { return push_product(L, point_cross); }

INTERNAL int bind_normalized(lua_State *L) {
  Vec v = check_self(L);
  return push_point(L, vec_is_zero(v) ? v : span_unit(span_of(v)));
}

INTERNAL void open_vectors(lua_State *L) {
  static const luaL_Reg operators[] = {{"__add", vector_add}, {"__sub", vector_sub},
                                       {"__mul", vector_mul}, {"__div", vector_div},
                                       {"__unm", vector_unm}, {NULL, NULL}};
  add_metamethods(L, ON(GEOM2D_POINT), operators);
}
