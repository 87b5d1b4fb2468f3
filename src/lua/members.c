/* A shape's fields, and the metamethods that serve them beside its methods. */
#include "module.h"
#include "results.h"

static const char *const field_names[KIND_COUNT][MAX_NUMBERS] = {
    [GEOM2D_POINT] = {"x", "y"},           [GEOM2D_SEGMENT] = {"x1", "y1", "x2", "y2"},
    [GEOM2D_RAY] = {"x", "y", "dx", "dy"}, [GEOM2D_LINE] = {"x1", "y1", "x2", "y2"},
    [GEOM2D_CIRCLE] = {"x", "y", "r"},     [GEOM2D_CAPSULE] = {"x1", "y1", "x2", "y2", "r"},
    [GEOM2D_RECT] = {"x", "y", "w", "h"},
};

/* The third upvalue of __index and __newindex is the kind's table of members. */

#define MEMBERS lua_upvalueindex(3)

/* The code is on top of the stack. */
OUT_OF_LINE int push_field(lua_State *L) {
  int code = (int)lua_tointeger(L, -1) - 1;
  const Shape *s = check_kind(L, 1, (Kind)(code / FIELDS_APART));
  return push_number(L, tidy(s->numbers[code % FIELDS_APART]));
}

/* Every method call comes through here, so a method costs two calls of Lua's and no more. */
static int shape_index(lua_State *L) {
  if (!LIKELY(lua_gettop(L) == 2)) lua_settop(L, 2);
  return LIKELY(raw_get(L, MEMBERS) != LUA_TNUMBER) ? 1 : push_field(L);
}

static int shape_newindex(lua_State *L) {
  Shape *s = check_shape(L, 1);
  const char *kind = type_name_of((int)s->kind);
  lua_settop(L, 3);
  lua_pushvalue(L, 2);
  lua_rawget(L, MEMBERS);
  int code = (int)lua_tointeger(L, -1);
  if (!code-- || code / FIELDS_APART != (int)s->kind) {
    const char *name = key_text(L, 2);
    return luaL_error(L, "cannot assign to '%s': a %s has no such field to set", name, kind);
  }
  double x;
  CONTEXT(c, L);
  const char *fault = read_number(L, 3, &x);
  Shape changed = shape_with_field(s, code % FIELDS_APART, x);
  if (!fault && geom2d_set(c, s, &changed) == GEOM2D_OK) return 0;
  return luaL_error(L, "bad value for field '%s' of a %s (%s)", lua_tostring(L, 2), kind,
                    fault ? fault_text(L, 3, fault) : c->message);
}

static int shape_eq(lua_State *L) {
  const Shape *a = test_shape(L, 1), *b = test_shape(L, 2);
  CONTEXT(c, L);
  return push_boolean(L, a && b && ANSWER(L, c, geom2d_equals(c, a, b), 1, 2));
}

static void add_fields(lua_State *L, int kind) {
  static const luaL_Reg accessors[] = {{"__index", shape_index}, {"__newindex", shape_newindex}};
  lua_rawgeti(L, OPENING_SHARED, SHARED_METATABLES + kind);
  lua_rawgeti(L, OPENING_SHARED, SHARED_MEMBERS + kind);
  lua_pushstring(L, type_name_of(kind));
  lua_setfield(L, -2, "kind");
  for (int i = 0; i < traits[kind].numbers; i++) {
    lua_pushinteger(L, field_code((Kind)kind, i));
    lua_setfield(L, -2, field_names[kind][i]);
  }
  for (int i = 0; i < 2; i++) {
    lua_pushvalue(L, -1);
    push_function(L, accessors[i].func, 1);
    lua_setfield(L, -3, accessors[i].name);
  }
  lua_pop(L, 2);
}

INTERNAL void open_members(lua_State *L) {
  static const luaL_Reg metamethods[] = {{"__eq", shape_eq}, {NULL, NULL}};
  add_metamethods(L, ON_SHAPES, metamethods);
  for (int kind = 0; kind < KIND_COUNT; kind++) add_fields(L, kind);
}
