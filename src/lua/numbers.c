/* The functions on plain numbers. */
#include "../api/numbers.h"
#include "lists.h"
#include "module.h"
#include "results.h"

ALWAYS_INLINE Vec check_xy(lua_State *L, int arg) {
  double x = check_number(L, arg);
  return vec(x, check_number(L, arg + 1));
}

ALWAYS_INLINE int push_places(lua_State *L, Call *call, Status status) {
  static const int args[] = {1, 3, 5, 7};
  return answer_or_raise(L, call, status, args) ? push_numbers(L, call, call->count) : push_nil(L);
}

static int numbers_segment_segment(lua_State *L) {
  Vec a = check_xy(L, 1), b = check_xy(L, 3), c = check_xy(L, 5), d = check_xy(L, 7);
  Call call;
  return push_places(
      L, &call, api_segment_segment(open_call(L, &call), a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y));
}

static int push_cuts(lua_State *L, Status (*cut)(Call *, double, double, double, double, double,
                                                 double, double)) {
  Vec a = check_xy(L, 1), b = check_xy(L, 3), c = check_xy(L, 5);
  Call call;
  return push_places(L, &call,
                     cut(open_call(L, &call), a.x, a.y, b.x, b.y, c.x, c.y, check_number(L, 7)));
}

static int numbers_segment_circle(lua_State *L) { return push_cuts(L, api_segment_circle); }
static int numbers_ray_circle(lua_State *L) { return push_cuts(L, api_ray_circle); }

/* Raw reads run no script, so only these errors can leave early. */
static void read_coordinates(lua_State *L, const LuaList *list, Call *call) {
  enum { BATCH = 16 }; /* read before the stack is cleared */
  double *numbers = call->found.items;
  int top = lua_gettop(L);
  for (uint32_t i = 0; i < list->length; i++) {
    if (i % BATCH == 0) lua_settop(L, top);
    lua_rawgeti(L, list->index, (int)i + 1);
    const char *fault = read_number(L, -1, &numbers[i]);
    if (LIKELY(!fault)) continue;
    call_release(call);
    element_error(L, list, i + 1, fault_text(L, -1, fault));
  }
  lua_settop(L, top);
}

static int write_index_pairs(lua_State *L, Call *call, const void *pairs) {
  (void)call;
  const List *list = pairs;
  const uint64_t *keys = list->items;
  make_out(L, 3, 2 * list->count);
  for (size_t i = 0; i < list->count; i++) {
    lua_pushinteger(L, (lua_Integer)(keys[i] >> 32) + 1);
    lua_rawseti(L, 3, (int)(2 * i + 1));
    lua_pushinteger(L, (lua_Integer)(uint32_t)keys[i] + 1);
    lua_rawseti(L, 3, (int)(2 * i + 2));
  }
  push_trimmed(L, 3, 2 * list->count);
  lua_pushinteger(L, (lua_Integer)list->count);
  return 2;
}

static int numbers_segment_pairs(lua_State *L) {
  LuaList list = list_in_argument(1);
  measure_list(L, &list, 4 * MAX_COUNT, "more than 2^26 segments");
  double tolerance = optional_number(L, 2, 0);
  check_out(L, 3);
  check_no_gap(L, &list);
  if (list.length % 4)
    argument_error(
        L, 1,
        lua_pushfstring(L, "flat list of four numbers for each segment expected, got %d value%s",
                        (int)list.length, list.length == 1 ? "" : "s"));
  Call call;
  List pairs;
  ANSWER(L, &call, api_reserve_segments(open_call(L, &call), list.length / 4), 1);
  read_coordinates(L, &list, &call);
  ANSWER(L, &call, api_segment_pairs(&call, list.length / 4, tolerance, &pairs), 1, 2);
  return deliver(L, &call, write_index_pairs, &pairs);
}

static int numbers_orient(lua_State *L) {
  int arg = 1;
  Vec p = check_vec(L, &arg), q = check_vec(L, &arg), r = check_vec(L, &arg);
  Call call;
  ANSWER(L, &call, api_orient(open_call(L, &call), p.x, p.y, q.x, q.y, r.x, r.y), 1, 1, 1);
  lua_pushinteger(L, (lua_Integer)call.numbers[0]);
  return 1;
}

INTERNAL void open_numbers(lua_State *L) {
  static const luaL_Reg functions[] = {{"segment_segment", numbers_segment_segment},
                                       {"segment_circle", numbers_segment_circle},
                                       {"ray_circle", numbers_ray_circle},
                                       {"segment_pairs", numbers_segment_pairs},
                                       {"orient", numbers_orient},
                                       {NULL, NULL}};
  add_functions(L, ON_MODULE, functions);
}
