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

static void fill_contact(lua_State *L, const void *element) {
  const Collision *c = &((const ItemHit *)element)->collision;
  set_place_fields(L, c->at, c->normal);
}

static int write_contacts(lua_State *L, Call *call, const void *out) {
  return push_records(L, call, *(const int *)out, CONTACT_RECORD, offsetof(ItemHit, id),
                      fill_contact);
}

/* The item is placed last, so that an error on the way leaves it where it was. */
static int world_method_move(lua_State *L) {
  World *w = check_world(L);
  int arg = 3;
  Vec by = check_vec(L, &arg);
  Request request;
  Call *call = check_filter(L, arg, &request);
  const int out = arg + 1;
  bool wants_hits = !lua_isnoneornil(L, out);
  if (wants_hits) check_out(L, out);
  Status status =
      w->locked ? API_LOCKED
                : api_world_check(call, w, find_item(L, w), by.x, by.y, request.mask, wants_hits);
  ANSWER(L, call, status, 1, 2, 3, arg);
  if (wants_hits) deliver(L, call, write_contacts, &out);
  call_release(call);
  ANSWER(L, call, api_world_place(call, w, find_item(L, w), call->numbers[0], call->numbers[1]), 1,
         2, 3);
  push_numbers(L, call, 2);
  lua_pushinteger(L, (lua_Integer)call->found.count);
  return 3;
}

INTERNAL void open_moving(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"sweep", world_method_sweep}, {"move", world_method_move}, {NULL, NULL}};
  add_function(L, ON_MODULE | ON_SHAPES, "sweep", verb_sweep);
  add_functions(L, ON(WORLD), methods);
}
