/* Points as vectors. */
#include "../api/vectors.h"
#include "module.h"
#include "results.h"

static int push_given_point(lua_State *L, Call *call, Status status) {
  ANSWER(L, call, status, 1, 2);
  Shape point = shape_of_point(vec(call->numbers[0], call->numbers[1]));
  return push_shape(L, &point);
}

INLINE Vec check_self(lua_State *L) { return check_kind(L, 1, GEOM2D_POINT)->points[0]; }

static int push_sum(lua_State *L, double sign) {
  Vec a = check_point(L, 1), b = check_point(L, 2);
  Call call;
  return push_given_point(L, &call, api_add(open_call(L, &call), a.x, a.y, sign * b.x, sign * b.y));
}

static int vector_add(lua_State *L) { return push_sum(L, 1); }
static int vector_sub(lua_State *L) { return push_sum(L, -1); }

static int push_multiple(lua_State *L, Vec v, double factor) {
  Call call;
  return push_given_point(L, &call, api_multiply(open_call(L, &call), v.x, v.y, factor));
}

static int vector_mul(lua_State *L) {
  int number = lua_isuserdata(L, 1) ? 2 : 1;
  Vec v = check_kind(L, 3 - number, GEOM2D_POINT)->points[0];
  if (test_shape(L, number))
    argument_error(L, number, "number expected, got a shape: for two points, use dot or cross");
  return push_multiple(L, v, check_number(L, number));
}

static int vector_unm(lua_State *L) { return push_multiple(L, check_self(L), -1); }

static int vector_div(lua_State *L) {
  Vec v = check_self(L);
  Call call;
  return push_given_point(L, &call, api_divide(open_call(L, &call), v.x, v.y, check_number(L, 2)));
}

static int push_product(lua_State *L, Status (*product)(Call *, double, double, double, double)) {
  int arg = 2;
  Vec u = check_self(L), v = check_vec(L, &arg);
  Call call;
  ANSWER(L, &call, product(open_call(L, &call), u.x, u.y, v.x, v.y), 1, 2);
  return push_numbers(L, &call, 1);
}

static int vector_dot(lua_State *L) { return push_product(L, api_dot); }
static int vector_cross(lua_State *L) { return push_product(L, api_cross); }

static int vector_normalized(lua_State *L) {
  Vec v = check_self(L);
  Call call;
  return push_given_point(L, &call, api_normalized(open_call(L, &call), v.x, v.y));
}

INTERNAL void open_vectors(lua_State *L) {
  static const luaL_Reg operators[] = {{"__add", vector_add}, {"__sub", vector_sub},
                                       {"__mul", vector_mul}, {"__div", vector_div},
                                       {"__unm", vector_unm}, {NULL, NULL}};
  static const luaL_Reg methods[] = {{"dot", vector_dot},
                                     {"cross", vector_cross},
                                     {"normalized", vector_normalized},
                                     {NULL, NULL}};
  add_metamethods(L, ON(GEOM2D_POINT), operators);
  add_functions(L, ON(GEOM2D_POINT), methods);
}
