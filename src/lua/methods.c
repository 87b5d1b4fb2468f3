/* The methods that concern one shape. */
#include "../api/shapes.h"
#include "module.h"
#include "results.h"

static int method_clone(lua_State *L) {
  Shape held = hold_shape(L, 1, check_shape(L, 1));
  if (!kind_has_outline(held.kind)) return push_shape(L, &held);
  api_clone(lua_newuserdatauv(L, api_clone_bytes(&held), 0), &held);
  return wrap_outline(L, held.kind);
}

static void push_ring(lua_State *L, const Outline *o, uint32_t ring) {
  uint32_t start = o->ring_starts[ring];
  lua_pushnil(L);
  push_vertices(L, lua_gettop(L), o->vertices + start, o->ring_starts[ring + 1] - start);
  lua_pop(L, 1);
}

static int method_unpack(lua_State *L) {
  Shape s = hold_shape(L, 1, check_shape(L, 1));
  for (int i = 0; i < traits[s.kind].numbers; i++) lua_pushnumber(L, api_field(&s, i));
  if (!kind_has_outline(s.kind)) return traits[s.kind].numbers;
  luaL_checkstack(L, (int)s.outline->rings + 2, "too many holes to unpack: use rings");
  for (uint32_t ring = 0; ring < s.outline->rings; ring++) push_ring(L, s.outline, ring);
  return (int)s.outline->rings;
}

static int method_rings(lua_State *L) {
  const Outline *o = hold_shape(L, 1, check_kind(L, 1, GEOM2D_POLYGON)).outline;
  lua_createtable(L, (int)o->rings, 0);
  for (uint32_t ring = 0; ring < o->rings; ring++) {
    push_ring(L, o, ring);
    lua_rawseti(L, -2, (int)ring + 1);
  }
  return 1;
}

static int method_vertices(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  if (!kind_has_outline(s->kind)) type_error(L, 1, "polyline or polygon");
  check_out(L, 2);
  const Outline *o = hold_shape(L, 1, s).outline;
  return push_vertices(L, 2, o->vertices, o->ring_starts[1]);
}

static int method_translate(lua_State *L) {
  Shape *s = check_shape(L, 1);
  int arg = 2;
  Vec by = check_vec(L, &arg);
  Call call;
  ANSWER(L, &call, api_translate(open_call(L, &call), s, by.x, by.y), 1, 2);
  lua_settop(L, 1);
  return 1;
}

/* Turns or scales a shape by the number and the optional centre in arguments 2 on. */
static void transform(lua_State *L, Shape *s,
                      Status (*by)(Call *, Shape *, double, double, double)) {
  double amount = check_number(L, 2);
  int arg = 3;
  Vec centre = optional_vec(L, &arg);
  Call call;
  ANSWER(L, &call, by(open_call(L, &call), s, amount, centre.x, centre.y), 1, 2, 3);
  lua_settop(L, 1);
}

static int method_rotate(lua_State *L) {
  transform(L, check_shape(L, 1), api_rotate);
  return 1;
}

static int method_scale(lua_State *L) {
  transform(L, check_shape(L, 1), api_scale);
  return 1;
}

static int method_rotated(lua_State *L) {
  Shape point = shape_of_point(check_kind(L, 1, GEOM2D_POINT)->points[0]);
  transform(L, &point, api_rotate);
  return push_shape(L, &point);
}

static int method_at(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  Call call;
  ANSWER(L, &call, api_at(open_call(L, &call), s, check_number(L, 2)), 1, 2);
  return push_numbers(L, &call, 2);
}

/* A method without arguments, which returns some numbers or, if that is none, a boolean. */
static int measure(lua_State *L, Status (*question)(Call *, const Shape *), uint32_t numbers) {
  Call call;
  bool yes = ANSWER(L, &call, question(open_call(L, &call), check_shape(L, 1)), 1);
  return numbers ? push_numbers(L, &call, numbers) : push_boolean(L, yes);
}

static int method_bounds(lua_State *L) { return measure(L, api_bounds, 4); }
static int method_length(lua_State *L) { return measure(L, api_length, 1); }
static int method_area(lua_State *L) { return measure(L, api_area, 1); }
static int method_centroid(lua_State *L) { return measure(L, api_centroid, 2); }
static int method_is_convex(lua_State *L) { return measure(L, api_is_convex, 0); }
static int method_is_simple(lua_State *L) { return measure(L, api_is_simple, 0); }

INTERNAL void open_methods(lua_State *L) {
  static const luaL_Reg of_all[] = {{"clone", method_clone},
                                    {"unpack", method_unpack},
                                    {"bounds", method_bounds},
                                    {"translate", method_translate},
                                    {"rotate", method_rotate},
                                    {"scale", method_scale},
                                    {NULL, NULL}};
  static const luaL_Reg of_solids[] = {
      {"area", method_area}, {"centroid", method_centroid}, {NULL, NULL}};
  static const luaL_Reg of_polygons[] = {{"rings", method_rings},
                                         {"is_convex", method_is_convex},
                                         {"is_simple", method_is_simple},
                                         {NULL, NULL}};
  add_functions(L, ON_SHAPES, of_all);
  add_functions(L, on_kinds(shape_is_solid), of_solids);
  add_functions(L, ON(GEOM2D_POLYGON), of_polygons);
  add_function(L, on_kinds(shape_is_bounded), "length", method_length);
  add_function(L, ON(GEOM2D_POLYLINE) | ON(GEOM2D_POLYGON), "vertices", method_vertices);
  add_function(L, ON(GEOM2D_SEGMENT) | ON(GEOM2D_RAY) | ON(GEOM2D_LINE), "at", method_at);
  add_function(L, ON(GEOM2D_POINT), "rotated", method_rotated);
}
