/* The constructors, and `set`, which takes the same arguments. */
#include "making.h"
#include "mistakes.h"
#include "module.h"
#include "vertices.h"

/* Gives a shape without an outline the numbers from argument `arg` on. */
static void set_from_arguments(lua_State *L, int arg, Shape *s) {
  const Traits *of = &traits[s->kind];
  Shape given = {.kind = s->kind};
  int args[MAX_NUMBERS] = {0}, i = 0;
  for (; i < (of->core == CORE_PIECE ? 4 : 2); i += 2) {
    args[i] = args[i + 1] = arg;
    given.points[i / 2] = check_vec(L, &arg);
  }
  for (; i < of->numbers; i++) given.numbers[i] = check_number(L, args[i] = arg++);
  CONTEXT(c, L);
  if (geom2d_set(c, s, &given) != GEOM2D_OK) argument_error(L, args[c->element - 1], c->message);
}

/* Pushes the outline of a polygon from the arguments `solid [, tolerance]`. */
static void push_outline_of_solid(lua_State *L, int arg, const Shape *solid) {
  refuse_table_for_tolerance(L, arg + 1);
  double tolerance = lua_isnoneornil(L, arg + 1) ? 0 : not_default(check_number(L, arg + 1));
  Shape held, made;
  hold_shape(L, arg, solid, &held);
  Making making;
  Status status = geom2d_polygon_of_solid(open_for_outline(L, &making), &held, tolerance, &made);
  HAS_MADE(L, &making, status, arg, arg + 1);
}

/* Pushes the outline that the arguments from `arg` on describe. */
static void push_outline_from_arguments(lua_State *L, int arg, Kind kind) {
  if (!LIKELY(lua_gettop(L) == arg && lua_istable(L, arg))) {
    const Shape *s = test_shape(L, arg);
    if (s && kind == GEOM2D_POLYGON && shape_is_solid(s)) {
      push_outline_of_solid(L, arg, s);
      return;
    }
    refuse_loose_vertices(L, arg);
    refuse_shape_for_vertices(L, arg, kind == GEOM2D_POLYGON);
  }
  push_outline(L, arg, kind);
}

static int construct(lua_State *L, Kind kind) {
  if (kind_has_outline(kind)) {
    push_outline_from_arguments(L, 1, kind);
    return wrap_outline(L, kind);
  }
  Shape s = {.kind = kind};
  set_from_arguments(L, 1, &s);
  return push_shape(L, &s);
}

INTERNAL int bind_point(lua_State *L) { return construct(L, GEOM2D_POINT); }
INTERNAL int bind_segment(lua_State *L) { return construct(L, GEOM2D_SEGMENT); }
INTERNAL int bind_ray(lua_State *L) { return construct(L, GEOM2D_RAY); }
INTERNAL int bind_line(lua_State *L) { return construct(L, GEOM2D_LINE); }
INTERNAL int bind_circle(lua_State *L) { return construct(L, GEOM2D_CIRCLE); }
INTERNAL int bind_capsule(lua_State *L) { return construct(L, GEOM2D_CAPSULE); }
INTERNAL int bind_rect(lua_State *L) { return construct(L, GEOM2D_RECT); }
INTERNAL int bind_polyline(lua_State *L) { return construct(L, GEOM2D_POLYLINE); }
INTERNAL int bind_polygon(lua_State *L) { return construct(L, GEOM2D_POLYGON); }

INTERNAL int bind_set(lua_State *L) {
  Shape *s = check_shape(L, 1);
  if (kind_has_outline(s->kind)) {
    push_outline_from_arguments(L, 2, s->kind);
    replace_outline(L, 1);
  } else {
    set_from_arguments(L, 2, s);
  }
  lua_settop(L, 1);
  return 1;
}

INTERNAL int bind_sector(lua_State *L) {
  int arg = 1;
  Vec centre = check_vec(L, &arg);
  double r = check_number(L, arg), angle = check_number(L, arg + 1),
         spread = check_number(L, arg + 2);
  Making making;
  Shape made;
  Status status = geom2d_sector(open_for_outline(L, &making), centre, r, angle, spread, &made);
  RETURN_MADE(L, &making, status, made, 1, arg, arg + 1, arg + 2);
}

INTERNAL int bind_clone(lua_State *L) {
  Shape held;
  hold_shape(L, 1, check_shape(L, 1), &held);
  return push_clone(L, &held);
}
