#include "object.h"

INTERNAL const char *type_name_of(int type) {
  static const char *const names[] = {"world", "navmesh", "field"};
  return type >= WORLD ? names[type - WORLD] : kind_name((Kind)type);
}

INTERNAL unsigned on_kinds(bool (*suits)(const Shape *)) {
  unsigned where = 0;
  for (int kind = 0; kind < KIND_COUNT; kind++)
    if (suits(&(Shape){.kind = (Kind)kind})) where |= ON(kind);
  return where;
}

INTERNAL void push_function(lua_State *L, lua_CFunction function, int more) {
  lua_pushvalue(L, OPENING_SHARED);
  lua_insert(L, -1 - more);
  lua_rawgeti(L, OPENING_SHARED, SHARED_MODULE);
  lua_insert(L, -1 - more);
  lua_pushcclosure(L, function, 2 + more);
}

/* All the tables get the very same function, as Lua 5.1 demands of two operands' __eq. */
static void add_to_tables(lua_State *L, int first_table, unsigned owners, const char *name,
                          lua_CFunction function) {
  push_function(L, function, 0);
  for (unsigned left = owners; left; left &= left - 1) {
    lua_rawgeti(L, OPENING_SHARED, first_table + (int)lowest_bit(left));
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

INTERNAL void add_function(lua_State *L, unsigned owners, const char *name,
                           lua_CFunction function) {
  add_to_tables(L, SHARED_MEMBERS, owners, name, function);
}

INTERNAL void add_metamethods(lua_State *L, unsigned owners, const luaL_Reg *functions) {
  for (; functions->name; functions++)
    add_to_tables(L, SHARED_METATABLES, owners, functions->name, functions->func);
}

INTERNAL void push_weak_table(lua_State *L, const char *mode, int length) {
  lua_createtable(L, length, 0);
  lua_createtable(L, 0, 1);
  lua_pushstring(L, mode);
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
}

INTERNAL void push_table_copy(lua_State *L, int index) {
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, index); lua_rawset(L, -4)) {
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
  }
}

INTERNAL Shape *test_shape(lua_State *L, int index) {
  Shape *s = lua_touserdata(L, index);
  if (!s || !is_shape(L, index, s, module_of(L))) return NULL;
  lua_pop(L, 1);
  return s;
}

INTERNAL int type_of(lua_State *L, int index) {
  const Shape *s = test_shape(L, index);
  if (s) return (int)s->kind;
  for (int type = KIND_COUNT; type < TYPE_COUNT; type++)
    if (test_object(L, index, type)) return type;
  return -1;
}

INTERNAL const char *type_name(lua_State *L, int index) {
  int type = type_of(L, index);
  return type < 0 ? luaL_typename(L, index) : type_name_of(type);
}

INTERNAL void *push_bare_object(lua_State *L, int type, size_t bytes) {
  const void *seal = module_of(L)->metatables[type];
  char *object = lua_newuserdatauv(L, bytes + sizeof seal, 1);
  memcpy(object + bytes, &seal, sizeof seal);
  return object;
}

INTERNAL int push_shape(lua_State *L, const Shape *s) {
  shape_copy(lua_newuserdatauv(L, kind_bytes(s->kind), 0), s);
  return give_metatable(L, (int)s->kind);
}

#define SHAPE_HEADER kind_bytes(GEOM2D_POLYGON)

INTERNAL void *push_outline_block(lua_State *L, size_t bytes) {
  return (char *)lua_newuserdatauv(L, SHAPE_HEADER + bytes, 1) + SHAPE_HEADER;
}

INTERNAL void *outline_block(lua_State *L) { return (char *)lua_touserdata(L, -1) + SHAPE_HEADER; }

/* Up to this size, an outline's block serves as its shape. That saves an
 * object, and wastes the block if `set` replaces the outline. */
enum { MOST_INLINE_BYTES = 4096 };

INTERNAL void wrap_outline_bare(lua_State *L, Kind kind) {
  Shape *s = lua_touserdata(L, -1);
  Outline *outline = (Outline *)((char *)s + SHAPE_HEADER);
  if (lua_rawlen(L, -1) <= MOST_INLINE_BYTES) {
    anchor_nothing(L);
  } else {
    s = lua_newuserdatauv(L, SHAPE_HEADER, 1);
    lua_insert(L, -2);
    set_anchor(L, lua_gettop(L) - 1);
  }
  s->kind = kind;
  s->outline = outline;
}

INTERNAL int wrap_outline(lua_State *L, Kind kind) {
  wrap_outline_bare(L, kind);
  return give_metatable(L, (int)kind);
}

INTERNAL void replace_outline(lua_State *L, int index) {
  ((Shape *)lua_touserdata(L, index))->outline = outline_block(L);
  replace_anchor(L, index);
}

INTERNAL void hold_shape(lua_State *L, int arg, const Shape *s, Shape *held) {
  shape_copy(held, s);
  if (kind_has_outline(held->kind)) push_anchor(L, arg);
}
