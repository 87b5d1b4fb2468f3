/* A world's methods for beams and light. */
#include "../api/light.h"
#include "hits.h"
#include "module.h"

typedef struct {
  List path;
  int items; /* the place of the table for them */
} Beam;

static int write_beam(lua_State *L, Call *call, const void *data) {
  const Beam *beam = data;
  write_items(L, call, &beam->items);
  lua_pushnil(L);
  push_vertices(L, lua_gettop(L), beam->path.items, beam->path.count);
  lua_pushvalue(L, beam->items);
  return 2;
}

static int world_method_bounce(lua_State *L) {
  enum { USUAL_LIMIT = 100 };
  World *w = check_world(L);
  int arg = 2;
  Shape segment = check_cast(L, &arg);
  Request request;
  Call *call = check_filter(L, arg, &request);
  double limit = optional_number(L, arg + 1, USUAL_LIMIT);
  lua_settop(L, arg + 1);
  lua_newtable(L);
  Beam beam;
  beam.items = arg + 2;
  ANSWER(L, call, api_world_bounce(call, w, &segment, request.mask, limit, &beam.path), 1, 2, arg,
         arg + 1);
  return deliver(L, call, write_beam, &beam);
}

static int world_method_visibility(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Vec eye = check_vec(L, &arg);
  const Shape *given = check_shape(L, arg);
  const int out = arg + 2;
  check_out(L, out);
  Request request;
  Call *call = check_filter(L, arg + 1, &request);
  Shape view = hold_shape(L, arg, given);
  ANSWER(L, call, api_world_visibility(call, w, eye.x, eye.y, &view, request.mask), 1, 2, arg,
         arg + 1);
  return deliver(L, call, write_vertices, &out);
}

INTERNAL void open_light(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"bounce", world_method_bounce}, {"visibility", world_method_visibility}, {NULL, NULL}};
  add_functions(L, ON(WORLD), methods);
}
