/* The methods that concern one shape. */
#ifndef GEOM2D_BIND_METHODS_H
#define GEOM2D_BIND_METHODS_H

#include "../core/shape/measure.h"
#include "../core/shape/simplicity.h"
#include "constructors.h"
#include "vector.h"

static int shape_clone(lua_State *L) {
  Shape held = hold_shape(L, 1, check_shape(L, 1));
  return push_clone(L, &held);
}

static int shape_unpack(lua_State *L) {
  Shape s = hold_shape(L, 1, check_shape(L, 1));
  if (!kind_has_outline(s.kind)) {
    for (int i = 0; i < traits[s.kind].numbers; i++) push_number(L, s.numbers[i]);
    return traits[s.kind].numbers;
  }
  const Outline *o = s.outline;
  luaL_checkstack(L, (int)o->rings + 2, "too many holes to unpack");
  for (uint32_t ring = 0; ring < o->rings; ring++) {
    uint32_t start = o->ring_starts[ring];
    lua_pushnil(L);
    push_vertices(L, lua_gettop(L), o->vertices + start, o->ring_starts[ring + 1] - start);
    lua_pop(L, 1);
  }
  return (int)o->rings;
}

static int shape_get_bounds(lua_State *L) {
  Box bounds = shape_bounds(check_shape(L, 1));
  return push_two_vecs(L, bounds.min, bounds.max);
}

static int shape_do_translate(lua_State *L) {
  Shape *s = check_shape(L, 1);
  int arg = 2;
  check_flaw(L, 2, shape_translate(s, check_vec(L, &arg)));
  lua_settop(L, 1);
  return 1;
}

static int shape_do_rotate(lua_State *L) {
  Shape *s = check_shape(L, 1);
  if (s->kind == RECT) argument_error(L, 1, "a rect cannot rotate: use a polygon");
  rotate_by_arguments(L, s);
  lua_settop(L, 1);
  return 1;
}

static int straight_at(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  if (s->kind < SEGMENT || s->kind > LINE) type_error(L, 1, "segment, ray or line");
  double t = check_number(L, 2);
  return push_vec(L, t == 1 && s->kind != RAY ? s->points[1]
                                              : piece_at(single_piece(s), scaled(t), scaled(1)));
}

static int segment_length(lua_State *L) {
  push_number(L, unscaled(span_length(piece_span(segment_piece(check_kind(L, 1, SEGMENT))))));
  return 1;
}

static int outline_vertices(lua_State *L) {
  const Shape *s = check_shape(L, 1);
  if (!kind_has_outline(s->kind)) type_error(L, 1, "polyline or polygon");
  check_out(L, 2);
  const Outline *o = hold_shape(L, 1, s).outline;
  return push_vertices(L, 2, o->vertices, o->ring_starts[1]);
}

static int polygon_get_area(lua_State *L) {
  Scratch scratch = scratch_of(L);
  push_number(L, polygon_area(check_kind(L, 1, POLYGON), &scratch));
  return 1;
}

static int polygon_get_centroid(lua_State *L) {
  Scratch scratch = scratch_of(L);
  return push_vec(L, polygon_centroid(check_kind(L, 1, POLYGON), &scratch));
}

static int polygon_get_convex(lua_State *L) {
  int winding;
  return push_boolean(L, outline_is_convex(check_kind(L, 1, POLYGON)->outline, 0, &winding));
}

static int polygon_get_simple(lua_State *L) {
  return push_boolean(L, polygon_is_simple(check_kind(L, 1, POLYGON)));
}

static const luaL_Reg common_methods[] = {{"clone", shape_clone},
                                          {"unpack", shape_unpack},
                                          {"bounds", shape_get_bounds},
                                          {"set", shape_set},
                                          {"translate", shape_do_translate},
                                          {"rotate", shape_do_rotate},
                                          {NULL, NULL}};
static const luaL_Reg no_methods[] = {{NULL, NULL}};
static const luaL_Reg segment_methods[] = {
    {"at", straight_at}, {"length", segment_length}, {NULL, NULL}};
static const luaL_Reg endless_methods[] = {{"at", straight_at}, {NULL, NULL}};
static const luaL_Reg polyline_methods[] = {{"vertices", outline_vertices}, {NULL, NULL}};
static const luaL_Reg polygon_methods[] = {
    {"vertices", outline_vertices},     {"area", polygon_get_area},
    {"centroid", polygon_get_centroid}, {"is_convex", polygon_get_convex},
    {"is_simple", polygon_get_simple},  {NULL, NULL}};

#endif
