/* Sweeping, and a world's methods for moving.
 *
 * A call that has `hits` to refill is checked first. Its items are placed after the hits are
 * written, so that an error there leaves them where they were. */
#include "hits.h"
#include "module.h"

INTERNAL int bind_sweep(lua_State *L) {
  const Shape *mover = check_shape(L, 1);
  int arg = 2;
  Vec by = check_vec(L, &arg);
  CONTEXT(c, L);
  geom2d_Hit hit;
  if (!ANSWER(L, c, geom2d_sweep(c, mover, by, check_shape(L, arg), &hit), 1, 2, arg))
    return push_nil(L);
  return push_hit(L, hit.t, hit.point, hit.normal);
}

INTERNAL int bind_world_sweep(lua_State *L) {
  World *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  CONTEXT(c, L);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, arg, c, &storage);
  Shape mover;
  hold_shape(L, 2, given, &mover);
  geom2d_ItemHit hit;
  Status status = geom2d_world_sweep(c, w, &mover, by, filter, &hit);
  return push_item_hit(L, ANSWER(L, c, status, 1, 2, 3), &hit);
}

/* Checks an optional list for hits, which is the last argument. Returns its place, or 0. */
static int check_hits(lua_State *L, int arg) {
  if (lua_isnoneornil(L, arg)) return 0;
  check_out(L, arg);
  return arg;
}

static void place_after_hits(lua_State *L, Context *c, World *w, Vec position) {
  ANSWER(L, c, geom2d_world_place(c, w, find_item(L, w), position), 1, 2, 3);
}

static int move_or_check(lua_State *L, bool moves) {
  World *w = check_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  CONTEXT(c, L);
  ScriptFilter storage;
  const int out = check_hits(L, arg + 1);
  const geom2d_Filter *filter = check_filter(L, arg, c, &storage);
  geom2d_Item item = find_item(L, w);
  if (moves) check_unlocked(L, c, w);
  geom2d_MoveEnd end = {0};
  SHORT_LIST(geom2d_Contacts, geom2d_Contact, contacts);
  Status status = moves && !out
                      ? geom2d_world_move(c, w, item, by, filter, &end, NULL)
                      : geom2d_world_check(c, w, item, by, filter, &end, out ? &contacts : NULL);
  ANSWER(L, c, status, 1, 2, 3);
  if (out) DELIVER_LIST(L, write_contacts, &contacts, out);
  if (out && moves) place_after_hits(L, c, w, end.position);
  push_vec(L, end.position);
  return 2 + push_count(L, end.contact_count);
}

INTERNAL int bind_world_move(lua_State *L) { return move_or_check(L, true); }
INTERNAL int bind_world_check(lua_State *L) { return move_or_check(L, false); }

/* The options of push and turn are the first three of walk's. */
enum { FILTER_OPTION, UP_OPTION, SLOPE_OPTION, STEP_OPTION, NUDGE_OPTION, DROP_OPTION };

/* Reads the `up` and `slope` of the options in an argument, whose values are at `first` on. */
static void read_up_and_slope(lua_State *L, int arg, int first, Vec *up, double *slope) {
  const char *fault = lua_isnil(L, first + UP_OPTION) ? NULL : read_point(L, first + UP_OPTION, up);
  if (fault) option_error(L, arg, "up", fault);
  *slope = number_option(L, arg, "slope", first + SLOPE_OPTION, *slope);
}

static void read_walk_options(lua_State *L, int arg, Context *c, ScriptFilter *storage,
                              geom2d_WalkOptions *options) {
  static const char *const names[] = {"filter", "up", "slope", "step", "nudge", "drop", NULL};
  int first = check_options(L, arg, names);
  options->step = number_option(L, arg, "step", first + STEP_OPTION, 0);
  options->nudge = number_option(L, arg, "nudge", first + NUDGE_OPTION, 0);
  if (lua_type(L, first + DROP_OPTION) > LUA_TBOOLEAN)
    option_error(L, arg, "drop", fault_text(L, first + DROP_OPTION, "boolean expected, got %s"));
  options->drop = lua_toboolean(L, first + DROP_OPTION);
  read_up_and_slope(L, arg, first, &options->up, &options->slope);
  options->filter = check_filter_at(L, first + FILTER_OPTION, arg, c, storage);
}

INTERNAL int bind_world_walk(lua_State *L) {
  World *w = check_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  const int out = check_hits(L, arg + 1);
  CONTEXT(c, L);
  ScriptFilter storage;
  geom2d_WalkOptions options = GEOM2D_WALK_DEFAULTS;
  if (!lua_isnoneornil(L, arg)) read_walk_options(L, arg, c, &storage, &options);
  geom2d_Item item = find_item(L, w);
  check_unlocked(L, c, w);
  geom2d_WalkEnd end = {0};
  SHORT_LIST(geom2d_Contacts, geom2d_Contact, contacts);
  Status status = out ? geom2d_world_check_walk(c, w, item, by, &options, &end, &contacts)
                      : geom2d_world_walk(c, w, item, by, &options, &end, NULL);
  ANSWER(L, c, status, 1, 2, 3, arg);
  if (end.is_on_ground) push_one_item(L, end.ground); /* while its handle is good */
  else lua_pushnil(L);
  int ground = lua_gettop(L);
  if (out) {
    DELIVER_LIST(L, write_contacts, &contacts, out);
    place_after_hits(L, c, w, end.position);
    lua_settop(L, ground);
  }
  push_vec(L, end.position);
  lua_pushvalue(L, ground);
  return end.is_on_ground ? 3 + push_vec(L, end.normal) : 3;
}

static void read_push_options(lua_State *L, int arg, Context *c, ScriptFilter *storage,
                              geom2d_PushOptions *options) {
  static const char *const names[] = {"filter", "up", "slope", NULL};
  int first = check_options(L, arg, names), up = first + UP_OPTION;
  options->carries = !lua_isboolean(L, up) || lua_toboolean(L, up);
  if (!options->carries) {
    lua_pushnil(L);
    lua_replace(L, up);
  }
  read_up_and_slope(L, arg, first, &options->up, &options->slope);
  options->filter = check_filter_at(L, first + FILTER_OPTION, arg, c, storage);
}

typedef struct {
  World *world;
  Stroke stroke;
  Listing pushes;
} StrokeToFinish;

/* The list of movers lasts only as long as its writer, which therefore moves them too. */
static int write_and_finish_stroke(lua_State *L, const void *data) {
  const StrokeToFinish *job = data;
  const geom2d_Push *each = job->pushes.elements;
  size_t count = job->pushes.count, crushed = 0;
  if (job->pushes.out) write_pushes(L, &job->pushes);
  CONTEXT(c, L);
  Status status;
  do status = apply_stroke(c, job->world, find_item(L, job->world), job->stroke, each, count);
  while (made_room(L, job->world, c, status));
  ANSWER(L, c, status, 1, 2, 3);
  for (size_t i = 0; i < count; i++) crushed += each[i].is_crushed;
  push_count(L, count);
  return 1 + push_count(L, crushed);
}

static int push_or_turn(lua_State *L, bool turns) {
  World *w = check_world(L);
  int arg = 3;
  Stroke stroke = {turns, turns ? check_number(L, arg++) : 0, {0, 0}};
  stroke.vector = check_vec(L, &arg);
  uint32_t movers = check_mask(L, arg++);
  const int out = check_hits(L, arg + 1);
  CONTEXT(c, L);
  ScriptFilter storage;
  geom2d_PushOptions options = GEOM2D_PUSH_DEFAULTS;
  read_push_options(L, arg, c, &storage, &options);
  geom2d_Item item = find_item(L, w);
  check_unlocked(L, c, w);
  LOCAL_LIST(geom2d_Pushes, geom2d_Push, pushes);
  if (turns)
    ANSWER(
        L, c,
        geom2d_world_check_turn(c, w, item, stroke.angle, stroke.vector, movers, &options, &pushes),
        1, 2, 3, 4, arg - 1, arg);
  else
    ANSWER(L, c, geom2d_world_check_push(c, w, item, stroke.vector, movers, &options, &pushes), 1,
           2, 3, arg - 1, arg);
  StrokeToFinish job = {w, stroke, {pushes.at, pushes.count, out}};
  deliver(L, write_and_finish_stroke, &job, &pushes.memory, NULL);
  return 2;
}

INTERNAL int bind_world_push(lua_State *L) { return push_or_turn(L, false); }
INTERNAL int bind_world_turn(lua_State *L) { return push_or_turn(L, true); }
