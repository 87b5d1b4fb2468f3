/* The constructors, and `set`, which takes the same arguments. */
#include "../api/shapes.h"
#include "module.h"
#include "results.h"
#include "vertices.h"

/* Gives a shape without an outline the numbers from argument `arg` on. */
static void set_from_arguments(lua_State *L, int arg, Shape *s) {
  const Traits *of = &traits[s->kind];
  double n[MAX_NUMBERS] = {0};
  int args[MAX_NUMBERS] = {0}, i = 0;
  for (; i < (of->core == CORE_PIECE ? 4 : 2); i += 2) {
    args[i] = args[i + 1] = arg;
    Vec v = check_vec(L, &arg);
    n[i] = v.x;
    n[i + 1] = v.y;
  }
  for (; i < of->numbers; i++) n[i] = check_number(L, args[i] = arg++);
  Call call;
  answer_or_raise(L, &call, api_set(open_call(L, &call), s, n[0], n[1], n[2], n[3], n[4]), args);
}

/* Its third upvalue is the kind. */
static int construct(lua_State *L) {
  Shape s = {.kind = (Kind)lua_tointeger(L, lua_upvalueindex(3))};
  if (kind_has_outline(s.kind)) {
    push_outline(L, 1, s.kind);
    return wrap_outline(L, s.kind);
  }
  set_from_arguments(L, 1, &s);
  return push_shape(L, &s);
}

static int method_set(lua_State *L) {
  Shape *s = check_shape(L, 1);
  if (kind_has_outline(s->kind)) {
    push_outline(L, 2, s->kind);
    replace_outline(L, 1);
  } else {
    set_from_arguments(L, 2, s);
  }
  lua_settop(L, 1);
  return 1;
}

static int construct_sector(lua_State *L) {
  int arg = 1;
  Vec centre = check_vec(L, &arg);
  double r = check_number(L, arg), angle = check_number(L, arg + 1),
         spread = check_number(L, arg + 2);
  Call call;
  Rings rings;
  ANSWER(L, &call, api_sector(open_call(L, &call), centre.x, centre.y, r, angle, spread, &rings), 1,
         arg, arg + 1, arg + 2);
  return deliver(L, &call, write_polygon, &rings);
}

INTERNAL void open_constructors(lua_State *L) {
  add_function(L, ON_SHAPES, "set", method_set);
  add_function(L, ON_MODULE, "sector", construct_sector);
  lua_rawgeti(L, OPENING_SHARED, SHARED_MEMBERS + TYPE_COUNT);
  for (int kind = 0; kind < KIND_COUNT; kind++) {
    lua_pushinteger(L, kind);
    push_function(L, construct, 1);
    lua_setfield(L, -2, type_name_of(kind));
  }
  lua_pop(L, 1);
}
