/* A world's methods for asking what is where. */
#include "../api/queries.h"
#include "hits.h"
#include "module.h"

/* A method that takes `shape [, filter]`, and returns an item and some numbers. */
static int ask_about_shape(lua_State *L, Status (*ask)(Call *, World *, const Shape *, double),
                           uint32_t numbers) {
  World *w = check_world(L);
  int arg = 2;
  Shape s;
  const Shape *given = check_shape_or_xy(L, &arg, &s);
  Request request;
  Call *call = check_filter(L, arg, &request);
  s = hold_shape(L, 2, given);
  return push_found_item(L, call, ANSWER(L, call, ask(call, w, &s, request.mask), 1, 2, arg),
                         numbers);
}

static int world_method_any(lua_State *L) { return ask_about_shape(L, api_world_any, 0); }
static int world_method_nearest(lua_State *L) { return ask_about_shape(L, api_world_nearest, 3); }

static int world_method_query(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Shape s;
  const Shape *given = check_shape_or_xy(L, &arg, &s);
  const int out = arg + 1;
  check_out(L, out);
  make_out(L, out, 0);
  Request request;
  Call *call = check_filter(L, arg, &request);
  s = hold_shape(L, 2, given);
  ANSWER(L, call, api_world_query(call, w, &s, request.mask), 1, 2, arg);
  return deliver(L, call, write_items, &out);
}

static int world_method_raycast(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Shape cast = check_cast(L, &arg);
  Request request;
  Call *call = check_filter(L, arg, &request);
  return push_found_item(
      L, call, ANSWER(L, call, api_world_raycast(call, w, &cast, request.mask), 1, 2, arg), 5);
}

static int world_method_raycast_all(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Shape cast = check_cast(L, &arg);
  const int out = arg + 1;
  check_out(L, out);
  make_out(L, out, 0);
  Request request;
  Call *call = check_filter(L, arg, &request);
  ANSWER(L, call, api_world_raycast_all(call, w, &cast, request.mask), 1, 2, arg);
  return deliver(L, call, write_hits, &out);
}

static int write_item_pairs(lua_State *L, Call *call, const void *data) {
  const uint64_t *pairs = call->found.items;
  int list = push_item_list(L), out = *(const int *)data;
  for (size_t i = 0; i < 2 * call->found.count; i++) {
    push_item(L, list, (ItemId)(pairs[i / 2] >> (i % 2 ? 0 : 32)));
    lua_rawseti(L, out, (int)i + 1);
  }
  push_trimmed(L, out, 2 * call->found.count);
  lua_pushinteger(L, (lua_Integer)call->found.count);
  return 2;
}

static int world_method_pairs(lua_State *L) {
  World *w = check_world(L);
  double mask_a = optional_number(L, 2, NO_MASK), mask_b = optional_number(L, 3, NO_MASK);
  const int out = 4;
  check_out(L, out);
  make_out(L, out, 0);
  Call call;
  ANSWER(L, &call, api_world_pairs(open_call(L, &call), w, mask_a, mask_b), 1, 2, 3);
  return deliver(L, &call, write_item_pairs, &out);
}

INTERNAL void open_queries(lua_State *L) {
  static const luaL_Reg methods[] = {{"query", world_method_query},
                                     {"any", world_method_any},
                                     {"nearest", world_method_nearest},
                                     {"raycast", world_method_raycast},
                                     {"raycast_all", world_method_raycast_all},
                                     {"pairs", world_method_pairs},
                                     {NULL, NULL}};
  add_functions(L, ON(WORLD), methods);
}
