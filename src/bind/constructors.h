/* The constructors, and `set`, which takes the same arguments. */
#ifndef GEOM2D_BIND_CONSTRUCTORS_H
#define GEOM2D_BIND_CONSTRUCTORS_H

#include "vertices.h"

/* Reads the arguments of a shape without an outline, from `arg` on. */
INLINE Shape check_numbers_of(lua_State *L, int arg, uint32_t kind) {
  Shape s = {.kind = kind};
  s.points[0] = check_vec(L, &arg);
  if (kind == POINT) return s;
  int second = arg;
  if (kind == CIRCLE) {
    s.numbers[2] = check_length(L, arg, "radius");
  } else if (kind == RECT) {
    s.numbers[2] = check_length(L, arg, "width");
    s.numbers[3] = check_length(L, arg + 1, "height");
    second += s.numbers[0] + s.numbers[2] <= DBL_MAX;
  } else {
    s.points[1] = check_vec(L, &arg);
    if (kind == CAPSULE) s.numbers[4] = check_length(L, arg, "radius");
  }
  check_flaw(L, second, shape_flaw(&s));
  return s;
}

/* Its second upvalue is the kind. */
static int construct(lua_State *L) {
  Kind kind = (Kind)lua_tointeger(L, lua_upvalueindex(2));
  if (kind_has_outline(kind)) {
    push_outline(L, 1, kind);
    return wrap_outline(L, kind);
  }
  Shape s = check_numbers_of(L, 1, kind);
  return push_shape(L, &s);
}

static int shape_set(lua_State *L) {
  Shape *s = check_shape(L, 1);
  if (kind_has_outline(s->kind)) {
    Outline *outline = push_outline(L, 2, s->kind);
    replace_anchor(L, 1);
    s->outline = outline;
  } else {
    Shape changed = check_numbers_of(L, 2, s->kind);
    shape_copy(s, &changed);
  }
  lua_settop(L, 1);
  return 1;
}

static void open_constructor(lua_State *L, int shared, int module, Kind kind) {
  lua_pushvalue(L, shared);
  lua_pushinteger(L, kind);
  lua_pushcclosure(L, construct, 2);
  lua_setfield(L, module, kind_names[kind]);
}

#endif
