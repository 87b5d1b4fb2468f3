/* geom2d's userdata: making them, telling them from anything else, and giving them members. */
#ifndef GEOM2D_LUA_OBJECT_H
#define GEOM2D_LUA_OBJECT_H

#include "../api/call.h"
#include "compat.h"

/* The types of object are the kinds of shape, and these. */
enum { WORLD = KIND_COUNT, NAVMESH, FIELD, TYPE_COUNT };

INTERNAL const char *type_name_of(int type);

/* Each level holds a search on the C stack, which LuaJIT does not watch. */
enum { MAX_NESTING = HAS_SMALL_STACK ? 3 : 24 };

/* What the module keeps for one Lua state. */
typedef struct {
  const void *metatables[TYPE_COUNT];
  uint64_t worlds_made;
  void *handed; /* see call_with_pointer */
  /* The filter functions that are running, outermost first; see filter.c. */
  int filter_count;
  struct RunningFilter {
    const World *world;
    Block *memory; /* the newest of its call's scratch memory */
    const void *mark;
    int mark_index;
  } filters[MAX_NESTING];
} Module;

/* The types of record that lists of hits are made of. */
typedef enum { CAST_RECORD, CONTACT_RECORD, PUSH_RECORD } RecordType;
enum { RECORD_TYPES = PUSH_RECORD + 1 };

/* Every function has two upvalues: the shared table, and the Module. The table holds these: */
enum {
  SHARED_METATABLES = 1,                           /* + the type */
  SHARED_MEMBERS = SHARED_METATABLES + TYPE_COUNT, /* + the type, or TYPE_COUNT for the module */
  SHARED_MODULE = SHARED_MEMBERS + TYPE_COUNT + 1,
  SHARED_RECORD_METATABLES,                                       /* + the RecordType */
  SHARED_SPARE_RECORDS = SHARED_RECORD_METATABLES + RECORD_TYPES, /* see hits.c */
  SHARED_WRITER,
  SHARED_FILTER_THREADS,
  SHARED_SENTINEL,
  SHARED_SENTINEL_MAKER,
  SHARED_CROWD_BUFFERS,
  SHARED_JOB_RUNNER, /* this and the next two are engine.c's */
  SHARED_ENGINE_WORLDS,
  SHARED_ENGINE_THREAD,
  SHARED_WORKSPACE, /* this and the next are of LuaJIT's fast path, if that is in use */
  SHARED_FORGET,
  SHARED_LAST = SHARED_FORGET
};
#define SHARED lua_upvalueindex(1)

ALWAYS_INLINE Module *module_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(2)); }

/* lua_pcall, for a function that takes a pointer from the Module's `handed` as it starts. LuaJIT
 * may allocate for a light userdata, so to push one as an argument could raise. A finaliser that
 * runs first and makes such a call of its own puts the pointer back. */
INLINE int call_with_pointer(lua_State *L, Module *module, void *pointer, int count, int results) {
  void *outer = module->handed;
  module->handed = pointer;
  int status = lua_pcall(L, count, results, 0);
  module->handed = outer;
  return status;
}

/* While the module opens, the shared table is at this index of the stack. */
enum { OPENING_SHARED = 1 };

/* Who has a function: any union of these. */
#define ON(type) (1u << (type))
#define ON_MODULE ON(TYPE_COUNT)
#define ON_SHAPES (ON(KIND_COUNT) - 1)
#define ON_BOUNDED on_kinds(shape_is_bounded)
#define ON_SOLIDS on_kinds(shape_is_solid)
#define ON_OUTLINES (ON(GEOM2D_POLYLINE) | ON(GEOM2D_POLYGON))
INTERNAL unsigned on_kinds(bool (*suits)(const Shape *));

/* These are for while the module opens. The first pushes a function with its two upvalues,
 * after which come any `more` values that are on top of the stack. */
INTERNAL void push_function(lua_State *L, lua_CFunction function, int more);
INTERNAL void add_function(lua_State *L, unsigned owners, const char *name, lua_CFunction function);
INTERNAL void add_metamethods(lua_State *L, unsigned owners, const luaL_Reg *functions);

/* Pushes a table with a `__mode`, and room for a list of some length. */
INTERNAL void push_weak_table(lua_State *L, const char *mode, int length);

/* Pushes a plain table with the raw contents of the one at an absolute index. */
INTERNAL void push_table_copy(lua_State *L, int index);

/* Whether a userdata is a shape. If it is, this leaves its metatable on the stack. Its bytes say
 * which metatable to expect, so another library's copy of them fails, and this needs no look-up. */
ALWAYS_INLINE bool is_shape(lua_State *L, int index, const Shape *s, const Module *module) {
  if (lua_rawlen(L, index) < kind_bytes(GEOM2D_POINT) || !lua_getmetatable(L, index)) return false;
  unsigned kind = s->kind;
  if (LIKELY(kind < KIND_COUNT && lua_topointer(L, -1) == module->metatables[kind])) return true;
  lua_pop(L, 1);
  return false;
}

/* The shape, or NULL. */
INTERNAL Shape *test_shape(lua_State *L, int index);

/* The object of a type that is no shape, or NULL. Such an object ends with a seal, which is the
 * address of its metatable. */
ALWAYS_INLINE void *test_object(lua_State *L, int index, int type) {
  char *object = lua_touserdata(L, index);
  const void *expected = module_of(L)->metatables[type];
  size_t bytes = object ? lua_rawlen(L, index) : 0; /* a light userdata has none */
  if (bytes < sizeof expected || !lua_getmetatable(L, index)) return NULL;
  bool matches = lua_topointer(L, -1) == expected;
  lua_pop(L, 1);
  return matches && !memcmp(object + bytes - sizeof expected, &expected, sizeof expected) ? object
                                                                                          : NULL;
}

/* An object's type, or -1; and any value's type as errors name it. */
INTERNAL int type_of(lua_State *L, int index);
INTERNAL const char *type_name(lua_State *L, int index);

NO_RETURN void argument_error(lua_State *L, int arg, const char *cause) {
  luaL_argerror(L, arg, cause);
  abort();
}

NO_RETURN void type_error(lua_State *L, int arg, const char *expected) {
  argument_error(L, arg, lua_pushfstring(L, "%s expected, got %s", expected, type_name(L, arg)));
}

/* Other libraries take a box as four numbers. */
NO_RETURN void shape_error(lua_State *L, int arg) {
  for (int i = arg; i < arg + 4; i++)
    if (lua_type(L, i) != LUA_TNUMBER) type_error(L, arg, "shape");
  argument_error(L, arg, "shape expected, got number: for a box, pass geom2d.rect(x, y, w, h)");
}

INLINE Shape *check_shape(lua_State *L, int arg) {
  Shape *s = test_shape(L, arg);
  if (!LIKELY(s)) shape_error(L, arg);
  return s;
}

INLINE Shape *check_kind(lua_State *L, int arg, Kind kind) {
  Shape *s = test_shape(L, arg);
  if (!LIKELY(s && s->kind == kind)) type_error(L, arg, type_name_of((int)kind));
  return s;
}

INLINE void *check_object(lua_State *L, int arg, int type) {
  void *object = test_object(L, arg, type);
  if (!LIKELY(object)) type_error(L, arg, type_name_of(type));
  return object;
}

/* Checks arguments 1 and 2. To save a call, it leaves two values on the stack. */
ALWAYS_INLINE void check_two_shapes(lua_State *L, const Shape **a, const Shape **b) {
  const Module *module = module_of(L);
  *a = lua_touserdata(L, 1);
  *b = lua_touserdata(L, 2);
  if (LIKELY(*a && *b && is_shape(L, 1, *a, module) && is_shape(L, 2, *b, module))) return;
  check_shape(L, 1);
  shape_error(L, 2);
}

/* An object is *bare*, with no metatable, until it is whole. A script may have put a __gc in that
 * metatable, and would be handed whatever a failed call left half made. This finishes the object on
 * top of the stack, and returns 1. */
INLINE int give_metatable(lua_State *L, int type) {
  lua_rawgeti(L, SHARED, SHARED_METATABLES + type);
  lua_setmetatable(L, -2);
  return 1;
}

/* Pushes a bare object of a type that is no shape. It is not filled in, and can have an anchor. */
INTERNAL void *push_bare_object(lua_State *L, int type, size_t bytes);

/* For a shape without an outline, and not one that a finaliser could change. */
INTERNAL int push_shape(lua_State *L, const Shape *s);

/* An outline lives in a *block*: a userdata that its shape anchors, so that `set` can replace it.
 * These push one, and find the room for an outline in that on top of the stack. */
INTERNAL void *push_outline_block(lua_State *L, size_t bytes);
INTERNAL void *outline_block(lua_State *L);

/* These take the block on top of the stack. The first two leave a new shape in its place, and the
 * third gives it to the shape at an absolute index. */
INTERNAL void wrap_outline_bare(lua_State *L, Kind kind);
INTERNAL int wrap_outline(lua_State *L, Kind kind);
INTERNAL void replace_outline(lua_State *L, int index);

/* Any allocation can run a finaliser, and a finaliser or a filter can `set` a shape. `held` becomes
 * a copy that is safe from that: if it has an outline, its anchor is pushed to keep that alive. */
INTERNAL void hold_shape(lua_State *L, int arg, const Shape *s, Shape *held);

#endif
