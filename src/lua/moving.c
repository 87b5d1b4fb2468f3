/* The verb sweep, and a world's methods for moving. */
#include "../api/moving.h"
#include "hits.h"
#include "module.h"

static int verb_sweep(lua_State *L) {
  const Shape *mover = check_shape(L, 1);
  int arg = 2;
  Vec by = check_vec(L, &arg);
  Call call;
  Status status = api_sweep(open_call(L, &call), mover, by.x, by.y, check_shape(L, arg));
  return ANSWER(L, &call, status, 1, 2, arg) ? push_numbers(L, &call, 5) : push_nil(L);
}

static int world_method_sweep(lua_State *L) {
  World *w = check_world(L);
  const Shape *given = check_shape(L, 2);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  Request request;
  Call *call = check_filter(L, arg, &request);
  Shape mover = hold_shape(L, 2, given);
  Status status = api_world_sweep(call, w, &mover, by.x, by.y, request.mask);
  return push_found_item(L, call, ANSWER(L, call, status, 1, 2, 3, arg), 5);
}

static int world_method_one_way(lua_State *L) {
  World *w = check_world(L);
  int arg = 3;
  Vec facing = optional_vec(L, &arg);
  if (arg > 3 && vec_is_zero(facing))
    argument_error(L, 3, "direction must not be 0, 0: leave it out to make the item solid");
  Call call;
  ANSWER(L, &call, api_world_one_way(open_call(L, &call), w, find_item(L, w), facing.x, facing.y),
         1, 2, 3);
  return 0;
}

static void fill_contact(lua_State *L, const void *element) {
  const MoverHit *hit = element;
  set_place_fields(L, hit->at, hit->normal);
  set_number_field(L, "depth", hit->depth);
  lua_pushstring(L, response_names[hit->response]);
  lua_setfield(L, -2, "response");
}

static int write_contacts(lua_State *L, Call *call, const void *out) {
  return push_records(L, call, *(const int *)out, CONTACT_RECORD, offsetof(MoverHit, id),
                      fill_contact);
}

/* Checks an optional list for hits, which is the last argument, and returns whether there is one.
 */
static bool check_hits(lua_State *L, int arg) {
  if (lua_isnoneornil(L, arg)) return false;
  check_out(L, arg);
  return true;
}

/* The item is placed after its hits are written, so that an error there leaves it where it was. */
static void place_after_hits(lua_State *L, Call *call, World *w) {
  ANSWER(L, call, api_world_place(call, w, find_item(L, w), call->numbers[0], call->numbers[1]), 1,
         2, 3);
}

static int move_or_check(lua_State *L, bool moves) {
  World *w = check_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  Request request;
  Call *call = check_filter(L, arg, &request);
  const int out = arg + 1;
  bool wants_hits = check_hits(L, out);
  ItemId id = find_item(L, w);
  Status status = moves && !wants_hits ? api_world_move(call, w, id, by.x, by.y, request.mask)
                  : moves && w->locked
                      ? API_LOCKED
                      : api_world_check(call, w, id, by.x, by.y, request.mask, wants_hits);
  ANSWER(L, call, status, 1, 2, 3, arg);
  if (wants_hits) deliver(L, call, write_contacts, &out);
  call_release(call);
  if (moves && wants_hits) place_after_hits(L, call, w);
  push_numbers(L, call, 2);
  lua_pushinteger(L, (lua_Integer)call->count);
  return 3;
}

static int world_method_move(lua_State *L) { return move_or_check(L, true); }
static int world_method_check(lua_State *L) { return move_or_check(L, false); }

/* The options of push are the first three of walk's. */
enum { FILTER_OPTION, UP_OPTION, SLOPE_OPTION, STEP_OPTION, NUDGE_OPTION, DROP_OPTION };

/* Reads those three, from their place on the stack, and opens the request. */
static Call *read_shared_options(lua_State *L, int arg, int first, Request *request,
                                 WalkOptions *options) {
  if (!lua_isnil(L, first + UP_OPTION)) {
    Vec up;
    const char *fault = read_point(L, first + UP_OPTION, &up);
    if (fault) option_error(L, arg, "up", fault);
    options->up_x = up.x;
    options->up_y = up.y;
  }
  options->slope = number_option(L, arg, "slope", first + SLOPE_OPTION, options->slope);
  Call *call = check_filter_at(L, first + FILTER_OPTION, arg, request);
  options->mask = request->mask;
  return call;
}

static Call *read_walk_options(lua_State *L, int arg, Request *request, WalkOptions *options) {
  static const char *const names[] = {"filter", "up", "slope", "step", "nudge", "drop", NULL};
  if (lua_isnoneornil(L, arg)) return check_filter(L, arg, request);
  int first = check_options(L, arg, names);
  options->step = number_option(L, arg, "step", first + STEP_OPTION, 0);
  options->nudge = number_option(L, arg, "nudge", first + NUDGE_OPTION, 0);
  if (lua_type(L, first + DROP_OPTION) > LUA_TBOOLEAN)
    option_error(L, arg, "drop", fault_text(L, first + DROP_OPTION, "boolean expected, got %s"));
  options->drop = lua_toboolean(L, first + DROP_OPTION);
  return read_shared_options(L, arg, first, request, options);
}

static int world_method_walk(lua_State *L) {
  World *w = check_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  const int out = arg + 1;
  bool wants_hits = check_hits(L, out);
  Request request;
  WalkOptions options = DEFAULT_WALK_OPTIONS;
  Call *call = read_walk_options(L, arg, &request, &options);
  ItemId id = find_item(L, w);
  Status status = !wants_hits ? api_world_walk(call, w, id, by.x, by.y, &options)
                  : w->locked ? API_LOCKED
                              : api_world_check_walk(call, w, id, by.x, by.y, &options, true);
  ANSWER(L, call, status, 1, 2, 3, arg);
  bool has_ground = call->item != NONE;
  if (has_ground) push_item(L, push_item_list(L), call->item); /* while its id is good */
  else lua_pushnil(L);
  int ground = lua_gettop(L);
  if (wants_hits) {
    deliver(L, call, write_contacts, &out);
    place_after_hits(L, call, w);
    lua_settop(L, ground);
  }
  push_numbers(L, call, 2);
  lua_pushvalue(L, ground);
  return has_ground ? 3 + push_vec(L, vec(call->numbers[2], call->numbers[3])) : 3;
}

static void fill_pushed(lua_State *L, const void *element) {
  lua_pushboolean(L, ((const Pushed *)element)->crushed);
  lua_setfield(L, -2, "crushed");
}

typedef struct {
  World *world;
  Vec by;
  int arg, out; /* `out` is 0 if there is none */
} PushRequest;

/* The list of movers lasts only as long as its writer, which therefore moves them too. */
static int write_and_finish_push(lua_State *L, Call *call, const void *data) {
  const PushRequest *push = data;
  if (push->out) push_records(L, call, push->out, PUSH_RECORD, offsetof(Pushed, id), fill_pushed);
  Status status =
      api_world_finish_push(call, push->world, find_item(L, push->world), push->by.x, push->by.y);
  ANSWER(L, call, status, 1, 2, 3);
  lua_pushinteger(L, (lua_Integer)call->found.count);
  lua_pushinteger(L, (lua_Integer)call->count);
  return 2;
}

static int world_method_push(lua_State *L) {
  static const char *const names[] = {"filter", "up", "slope", NULL};
  PushRequest push = {.world = check_world(L), .arg = 3};
  push.by = check_vec(L, &push.arg);
  double movers = check_number(L, push.arg);
  int arg = push.arg + 1;
  push.out = check_hits(L, arg + 1) ? arg + 1 : 0;
  int first = check_options(L, arg, names);
  WalkOptions options = DEFAULT_WALK_OPTIONS;
  options.carries = !lua_isboolean(L, first + UP_OPTION) || lua_toboolean(L, first + UP_OPTION);
  if (!options.carries) {
    lua_pushnil(L);
    lua_replace(L, first + UP_OPTION);
  }
  Request request;
  Call *call = read_shared_options(L, arg, first, &request, &options);
  Status status = api_world_check_push(call, push.world, find_item(L, push.world), push.by.x,
                                       push.by.y, movers, &options);
  ANSWER(L, call, status, 1, 2, 3, push.arg, arg);
  deliver(L, call, write_and_finish_push, &push);
  return 2;
}

INTERNAL void open_moving(lua_State *L) {
  static const luaL_Reg methods[] = {{"sweep", world_method_sweep},
                                     {"move", world_method_move},
                                     {"check", world_method_check},
                                     {"one_way", world_method_one_way},
                                     {"walk", world_method_walk},
                                     {"push", world_method_push},
                                     {NULL, NULL}};
  add_function(L, ON_MODULE | ON_SHAPES, "sweep", verb_sweep);
  add_functions(L, ON(WORLD), methods);
}
