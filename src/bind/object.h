/* geom2d's userdata: making them, and telling them from anything else. */
#ifndef GEOM2D_BIND_OBJECT_H
#define GEOM2D_BIND_OBJECT_H

#include "../core/shape/shape.h"
#include "compat.h"

/* Every object starts like a Shape, with a kind and a tag. */
enum { WORLD = KIND_COUNT };

static const char *const kind_names[] = {"point",   "segment", "ray",      "line",    "circle",
                                         "capsule", "rect",    "polyline", "polygon", "world"};

/* Every function's first upvalue is one table. It holds each kind's metatable at kind + 1, then: */
enum { SHARED_HIT_METATABLE = WORLD + 2, SHARED_WRITER, SHARED_NESTING };
#define SHARED lua_upvalueindex(1)

/* An object's tag is made from the address of its metatable. Another library's userdata has a
 * different metatable, so even a byte-for-byte copy of a shape, or a dead shape's memory, fails the
 * check; and one that is given our metatable has the wrong tag. This needs no look-up. */
INLINE uint32_t seal_of(const void *metatable) {
  return (uint32_t)((uintptr_t)metatable >> 3) ^ UINT32_C(0x9e3d2d01);
}

/* Whether a userdata is ours. If it is, this leaves its metatable on the stack. */
ALWAYS_INLINE bool is_sealed(lua_State *L, int index, const Shape *object) {
  if (lua_rawlen(L, index) < kind_bytes(POINT) || !lua_getmetatable(L, index)) return false;
  if (LIKELY(object->tag == seal_of(lua_topointer(L, -1)) && object->kind <= WORLD)) return true;
  lua_pop(L, 1);
  return false;
}

INLINE Shape *test_object(lua_State *L, int index) {
  Shape *object = lua_touserdata(L, index);
  if (!object || !is_sealed(L, index, object)) return NULL;
  lua_pop(L, 1);
  return object;
}

static const char *type_name(lua_State *L, int index) {
  const Shape *object = test_object(L, index);
  return object ? kind_names[object->kind] : luaL_typename(L, index);
}

NO_RETURN void argument_error(lua_State *L, int arg, const char *cause) {
  luaL_argerror(L, arg, cause);
  abort();
}

NO_RETURN void type_error(lua_State *L, int arg, const char *expected) {
  argument_error(L, arg, lua_pushfstring(L, "%s expected, got %s", expected, type_name(L, arg)));
}

INLINE Shape *check_shape(lua_State *L, int arg) {
  Shape *shape = test_object(L, arg);
  if (!LIKELY(shape && shape->kind != WORLD)) type_error(L, arg, "shape");
  return shape;
}

INLINE Shape *check_kind(lua_State *L, int arg, uint32_t kind) {
  Shape *object = test_object(L, arg);
  if (!LIKELY(object && object->kind == kind)) type_error(L, arg, kind_names[kind]);
  return object;
}

/* Checks arguments 1 and 2. To save a call, it leaves two values on the stack. */
ALWAYS_INLINE void check_two_shapes(lua_State *L, const Shape **a, const Shape **b) {
  *a = lua_touserdata(L, 1);
  *b = lua_touserdata(L, 2);
  if (LIKELY(*a && *b && is_sealed(L, 1, *a) && is_sealed(L, 2, *b) && (*a)->kind != WORLD &&
             (*b)->kind != WORLD))
    return;
  check_shape(L, 1);
  type_error(L, 2, "shape");
}

INLINE Shape *push_object(lua_State *L, uint32_t kind, size_t bytes) {
  Shape *object = lua_newuserdatauv(L, bytes, kind == WORLD || kind_has_outline(kind));
  lua_rawgeti(L, SHARED, (int)kind + 1);
  object->kind = kind;
  object->tag = seal_of(lua_topointer(L, -1));
  lua_setmetatable(L, -2);
  return object;
}

/* For a shape without an outline, and not one that a finaliser could change. */
INLINE int push_shape(lua_State *L, const Shape *shape) {
  shape_copy(push_object(L, shape->kind, kind_bytes(shape->kind)), shape);
  return 1;
}

/* An outline lives in a userdata of its own, so that `set` can replace it. This takes the one on
 * top of the stack, and leaves a shape in its place. */
static int wrap_outline(lua_State *L, uint32_t kind) {
  Outline *outline = lua_touserdata(L, -1);
  push_object(L, kind, kind_bytes(kind))->outline = outline;
  lua_insert(L, -2);
  set_anchor(L, lua_gettop(L) - 1);
  return 1;
}

/* Any allocation can run a finaliser, and a finaliser or a filter can `set` a shape. This copy is
 * safe from that: its outline, if it has one, is pushed to keep it alive. */
INLINE Shape hold_shape(lua_State *L, int arg, const Shape *shape) {
  Shape held = {0};
  shape_copy(&held, shape);
  if (kind_has_outline(held.kind)) push_anchor(L, arg);
  return held;
}

/* Pushes a new shape like a held one. */
static int push_clone(lua_State *L, const Shape *held) {
  if (!kind_has_outline(held->kind)) return push_shape(L, held);
  outline_copy(lua_newuserdatauv(L, outline_copy_bytes(held->outline), 0), held->outline);
  return wrap_outline(L, held->kind);
}

/* Adds functions to a table, each with the shared table as its upvalue. */
static void set_functions(lua_State *L, int shared, int table, const luaL_Reg *functions) {
  for (; functions->name; functions++) {
    lua_pushvalue(L, shared);
    lua_pushcclosure(L, functions->func, 1);
    lua_setfield(L, table, functions->name);
  }
}

/* Pushes a new metatable for a kind, and returns its index. */
static int push_metatable(lua_State *L, int shared, uint32_t kind) {
  lua_newtable(L);
  lua_pushfstring(L, "geom2d.%s", kind_names[kind]);
  lua_setfield(L, -2, "__name");
  lua_pushvalue(L, -1);
  lua_rawseti(L, shared, (int)kind + 1);
  return lua_gettop(L);
}

#endif
