/* The verbs on two shapes, each both a function and a method. */
#include "../api/verbs.h"
#include "module.h"
#include "results.h"

static int verb_intersects(lua_State *L) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  return push_boolean(L, api_intersects(a, b) == API_YES);
}

static int verb_within(lua_State *L) {
  const Shape *a = check_shape(L, 1), *b = check_shape(L, 2);
  Call call;
  return push_boolean(
      L, ANSWER(L, &call, api_within(open_call(L, &call), a, b, check_number(L, 3)), 1, 2, 3));
}

static int verb_contains(lua_State *L) {
  Shape point;
  int arg = 2;
  const Shape *a = check_shape(L, 1), *b = check_shape_or_xy(L, &arg, &point);
  Call call;
  return push_boolean(L, ANSWER(L, &call, api_contains(open_call(L, &call), a, b), 1, 2));
}

static int write_shapes(lua_State *L, Call *call, const void *data) {
  (void)data;
  make_out(L, 3, call->found.count);
  for (size_t i = 0; i < call->found.count; i++) {
    push_shape(L, (const Shape *)call->found.items + i);
    lua_rawseti(L, 3, (int)i + 1);
  }
  return push_trimmed(L, 3, call->found.count);
}

static int verb_intersections(lua_State *L) {
  const Shape *a = check_shape(L, 1), *b = check_shape(L, 2);
  check_out(L, 3);
  Call call;
  ANSWER(L, &call, api_intersections(open_call(L, &call), a, b), 1, 2);
  return deliver(L, &call, write_shapes, NULL);
}

/* A verb that returns some numbers, or nil. */
static int ask_verb(lua_State *L, Status (*verb)(Call *, const Shape *, const Shape *),
                    uint32_t numbers) {
  const Shape *a, *b;
  check_two_shapes(L, &a, &b);
  Call call;
  return ANSWER(L, &call, verb(open_call(L, &call), a, b), 1, 2) ? push_numbers(L, &call, numbers)
                                                                 : push_nil(L);
}

static int verb_distance(lua_State *L) { return ask_verb(L, api_distance, 5); }
static int verb_raycast(lua_State *L) { return ask_verb(L, api_raycast, 5); }
static int verb_penetration(lua_State *L) { return ask_verb(L, api_penetration, 3); }

static int verb_relate(lua_State *L) {
  const Shape *a = check_kind(L, 1, GEOM2D_SEGMENT), *b = check_kind(L, 2, GEOM2D_SEGMENT);
  Call call;
  bool has_times = ANSWER(L, &call, api_relate(open_call(L, &call), a, b), 1, 2);
  lua_pushstring(L, relation_names[call.count]);
  return 1 + push_numbers(L, &call, has_times ? 2 : 0);
}

INTERNAL void open_verbs(lua_State *L) {
  static const luaL_Reg verbs[] = {{"intersects", verb_intersects},
                                   {"within", verb_within},
                                   {"contains", verb_contains},
                                   {"intersections", verb_intersections},
                                   {"distance", verb_distance},
                                   {"raycast", verb_raycast},
                                   {"penetration", verb_penetration},
                                   {"relate", verb_relate},
                                   {NULL, NULL}};
  add_functions(L, ON_MODULE | ON_SHAPES, verbs);
}
