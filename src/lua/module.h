/* The module: the function of each call in the manifest, and the parts that need setting up. */
#ifndef GEOM2D_LUA_MODULE_H
#define GEOM2D_LUA_MODULE_H

#include "object.h"

#define CALL(name, owners) INTERNAL int bind_##name(lua_State *L);
#define VECTOR_CALL(name) INTERNAL int bind_##name(lua_State *L);
#define FAST(...)
#include "../api/calls.inc"

/* Each is in the file of its name, and runs with the shared table at OPENING_SHARED. */
INTERNAL void open_results(lua_State *L);
INTERNAL void open_filter(lua_State *L);
INTERNAL void open_hits(lua_State *L);
INTERNAL void open_members(lua_State *L);
INTERNAL void open_vectors(lua_State *L);
INTERNAL void open_text(lua_State *L);
INTERNAL void open_worlds(lua_State *L);
INTERNAL void open_crowd(lua_State *L);
INTERNAL void open_navmesh(lua_State *L);
INTERNAL void open_engine(lua_State *L);

/* Comes last, as it replaces functions that the others have added; see jit/open.c. */
#if MAY_BE_LUAJIT
INTERNAL void open_jit(lua_State *L);
#else
#define open_jit(L) ((void)0)
#endif

/* Pushes the shared table and returns true, if this state has opened the module. */
INTERNAL bool push_shared_table(lua_State *L);

/* Pushes the shared table, after opening the module if this state has not yet. If that raises, it
 * pushes the error and returns false. */
INTERNAL bool try_push_shared_table(lua_State *L);

/* In a kind's table of members, a field's name has this code, which is never 0. */
enum { FIELDS_APART = 8 };
INLINE int field_code(Kind kind, int field) { return FIELDS_APART * (int)kind + field + 1; }

/* A copy of a shape without an outline, with one of its numbers changed. */
INLINE Shape shape_with_field(const Shape *s, int field, double x) {
  ASSERT(field < traits[s->kind].numbers);
  Shape changed = {0};
  shape_copy(&changed, s);
  changed.numbers[field] = x;
  return changed;
}

/* What `relate` calls each geom2d_RelationKind. */
static const char *const relation_names[] = {"cross",   "touch", "apart",    "parallel",
                                             "overlap", "abut",  "collinear"};
enum { RELATION_KINDS = sizeof relation_names / sizeof *relation_names };

#endif
