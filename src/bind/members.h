/* What each kind of shape has, and the metatable that serves it. */
#ifndef GEOM2D_BIND_MEMBERS_H
#define GEOM2D_BIND_MEMBERS_H

#include "../core/shape/equality.h"
#include "methods.h"
#include "text.h"
#include "verbs.h"

static const struct {
  const char *fields[MAX_NUMBERS];
  const luaL_Reg *methods;
} members[] = {
    [POINT] = {{"x", "y"}, vector_methods},
    [SEGMENT] = {{"x1", "y1", "x2", "y2"}, segment_methods},
    [RAY] = {{"x", "y", "dx", "dy"}, endless_methods},
    [LINE] = {{"x1", "y1", "x2", "y2"}, endless_methods},
    [CIRCLE] = {{"x", "y", "r"}, no_methods},
    [CAPSULE] = {{"x1", "y1", "x2", "y2", "r"}, no_methods},
    [RECT] = {{"x", "y", "w", "h"}, no_methods},
    [POLYLINE] = {{NULL}, polyline_methods},
    [POLYGON] = {{NULL}, polygon_methods},
};

/* The second upvalue of __index and __newindex maps names to methods, and to field codes, which
 * are 4 * kind + position + 1. This pushes the entry for argument 2, and returns its code or 0. */
INLINE uint32_t push_member(lua_State *L) {
  lua_pushvalue(L, 2);
  lua_rawget(L, lua_upvalueindex(2));
  return (uint32_t)lua_tointeger(L, -1);
}

static int shape_index(lua_State *L) {
  uint32_t code = push_member(L);
  if (code--) push_number(L, check_kind(L, 1, code / 8)->numbers[code % 8]);
  return 1;
}

static int shape_newindex(lua_State *L) {
  Shape *s = check_shape(L, 1);
  lua_settop(L, 3);
  uint32_t code = push_member(L);
  if (!code-- || code / 8 != s->kind) {
    const char *name = lua_isstring(L, 2) ? lua_tostring(L, 2) : luaL_typename(L, 2);
    return luaL_error(L, "cannot assign to '%s': a %s has no such field to set", name,
                      kind_names[s->kind]);
  }
  Shape changed = hold_shape(L, 1, s);
  const char *fault = read_number(L, 3, &changed.numbers[code % 8]);
  fault = fault ? fault_text(L, 3, fault) : flaw_text(shape_replace(s, &changed), s->kind);
  return fault ? luaL_error(L, "bad value for field '%s' of a %s (%s)", lua_tostring(L, 2),
                            kind_names[s->kind], fault)
               : 0;
}

static int shape_eq(lua_State *L) {
  const Shape *a = test_object(L, 1), *b = test_object(L, 2);
  return push_boolean(L, a && b && a->kind != WORLD && shapes_equal(a, b));
}

static void open_shape(lua_State *L, int shared, Kind kind) {
  static const luaL_Reg metamethods[] = {
      {"__eq", shape_eq}, {"__tostring", shape_tostring}, {NULL, NULL}};
  static const luaL_Reg accessors[] = {{"__index", shape_index}, {"__newindex", shape_newindex}};
  int metatable = push_metatable(L, shared, kind), table = metatable + 1;
  set_functions(L, shared, metatable, metamethods);
  if (kind == POINT) set_functions(L, shared, metatable, vector_operators);
  lua_createtable(L, 0, 64); /* sparse, so that names seldom collide */
  set_functions(L, shared, table, verb_functions);
  set_functions(L, shared, table, common_methods);
  set_functions(L, shared, table, members[kind].methods);
  lua_pushstring(L, kind_names[kind]);
  lua_setfield(L, table, "kind");
  for (int i = 0; i < MAX_NUMBERS && members[kind].fields[i]; i++) {
    lua_pushinteger(L, 8 * (int)kind + i + 1);
    lua_setfield(L, table, members[kind].fields[i]);
  }
  for (int i = 0; i < 2; i++) {
    lua_pushvalue(L, shared);
    lua_pushvalue(L, table);
    lua_pushcclosure(L, accessors[i].func, 2);
    lua_setfield(L, metatable, accessors[i].name);
  }
  lua_pop(L, 2);
}

#endif
