/* The functions on plain numbers. */
#include "lists.h"
#include "module.h"
#include "results.h"

ALWAYS_INLINE Vec check_xy(lua_State *L, int arg) {
  double x = check_number(L, arg);
  return vec(x, check_number(L, arg + 1));
}

ALWAYS_INLINE int push_meeting(lua_State *L, const Context *c, Status status,
                               const geom2d_Meeting *meeting) {
  static const int args[] = {1, 3, 5, 7};
  if (!answer_or_raise(L, c, status, args)) return push_nil(L);
  push_vec(L, meeting->points[0]);
  return meeting->count == 1 ? 2 : 2 + push_vec(L, meeting->points[1]);
}

INTERNAL int bind_segment_segment(lua_State *L) {
  Vec a1 = check_xy(L, 1), a2 = check_xy(L, 3), b1 = check_xy(L, 5), b2 = check_xy(L, 7);
  CONTEXT(c, L);
  geom2d_Meeting meeting;
  return push_meeting(L, c, geom2d_segment_segment(c, a1, a2, b1, b2, &meeting), &meeting);
}

static int push_cuts(lua_State *L,
                     Status (*cut)(Context *, Vec, Vec, Vec, double, geom2d_Meeting *)) {
  Vec a = check_xy(L, 1), b = check_xy(L, 3), centre = check_xy(L, 5);
  CONTEXT(c, L);
  geom2d_Meeting meeting;
  return push_meeting(L, c, cut(c, a, b, centre, check_number(L, 7), &meeting), &meeting);
}

INTERNAL int bind_segment_circle(lua_State *L) { return push_cuts(L, geom2d_segment_circle); }
INTERNAL int bind_ray_circle(lua_State *L) { return push_cuts(L, geom2d_ray_circle); }

INTERNAL int bind_orient(lua_State *L) {
  int arg = 1, turn;
  Vec p = check_vec(L, &arg), q = check_vec(L, &arg), r = check_vec(L, &arg);
  CONTEXT(c, L);
  ANSWER(L, c, geom2d_orient(c, p, q, r, &turn), 1, 1, 1);
  lua_pushinteger(L, turn);
  return 1;
}

/* Returns the fault of the first element that is no number, which it leaves on top of the stack; or
 * NULL. Raw reads run no script, so this cannot raise. */
static const char *read_coordinates(lua_State *L, const LuaList *list, double *numbers,
                                    uint32_t *index) {
  enum { BATCH = 16 }; /* read before the stack is cleared */
  int top = lua_gettop(L);
  for (*index = 1; *index <= list->length; ++*index) {
    if (*index % BATCH == 0) lua_settop(L, top);
    lua_rawgeti(L, list->index, (int)*index);
    const char *fault = read_number(L, -1, numbers++);
    if (!LIKELY(!fault)) return fault;
  }
  lua_settop(L, top);
  return NULL;
}

static int write_index_pairs(lua_State *L, const void *listing) {
  const Listing *list = listing;
  const geom2d_IndexPair *pairs = list->elements;
  make_out(L, list->out, 2 * list->count);
  for (size_t i = 0; i < list->count; i++) {
    set_index(L, list->out, (int)(2 * i + 1), pairs[i].first);
    set_index(L, list->out, (int)(2 * i + 2), pairs[i].second);
  }
  push_trimmed(L, list->out, 2 * list->count);
  return 1 + push_count(L, list->count);
}

/* The coordinates are copied to memory that is no userdata, which would be garbage. */
INTERNAL int bind_segment_pairs(lua_State *L) {
  LuaList list = list_in_argument(1);
  measure_list(L, &list, 4 * MAX_COUNT, TOO_MANY_SEGMENTS);
  double tolerance = optional_number(L, 2, 0);
  check_out(L, 3);
  check_no_gap(L, &list);
  if (list.length % 4)
    argument_error(
        L, 1,
        lua_pushfstring(L, "flat list of four numbers for each segment expected, got %d value%s",
                        (int)list.length, list.length == 1 ? "" : "s"));
  double few[LOCAL_WORDS];
  size_t bytes = list.length * sizeof(double);
  void *numbers = bytes <= sizeof few ? few : allocate_in_state(L, NULL, 0, bytes);
  if (!numbers) raise_memory_error(L);
  uint32_t index;
  const char *fault = read_coordinates(L, &list, numbers, &index);
  CONTEXT(c, L);
  LOCAL_LIST(geom2d_IndexPairs, geom2d_IndexPair, pairs);
  Status status =
      fault ? GEOM2D_NO : geom2d_segment_pairs(c, numbers, list.length / 4, tolerance, &pairs);
  if (numbers != few) allocate_in_state(L, numbers, bytes, 0);
  if (fault) element_error(L, &list, index, fault_text(L, -1, fault));
  ANSWER(L, c, status, 1, 1, 2);
  return DELIVER_LIST(L, write_index_pairs, &pairs, 3);
}
