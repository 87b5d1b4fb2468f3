/* The parts of the module. Each is in the file of its name, and adds its own functions, with the
 * shared table at OPENING_SHARED. */
#ifndef GEOM2D_LUA_MODULE_H
#define GEOM2D_LUA_MODULE_H

#include "object.h"

INTERNAL void open_constructors(lua_State *L);
INTERNAL void open_methods(lua_State *L);
INTERNAL void open_members(lua_State *L);
INTERNAL void open_vectors(lua_State *L);
INTERNAL void open_text(lua_State *L);
INTERNAL void open_verbs(lua_State *L);
INTERNAL void open_numbers(lua_State *L);
INTERNAL void open_world(lua_State *L);
INTERNAL void open_queries(lua_State *L);
INTERNAL void open_moving(lua_State *L);
INTERNAL void open_light(lua_State *L);
INTERNAL void open_booleans(lua_State *L);
INTERNAL void open_outlines(lua_State *L);
INTERNAL void open_triangles(lua_State *L);
INTERNAL void open_navmesh(lua_State *L);

/* Comes last, as it replaces functions that the others have added; see jit/open.c. */
#if MAY_BE_LUAJIT
INTERNAL void open_jit(lua_State *L);
#else
#define open_jit(L) ((void)0)
#endif

/* In a kind's table of members, a field's name has this code, which is never 0. */
enum { FIELDS_APART = 8 };
INLINE int field_code(Kind kind, int field) { return FIELDS_APART * (int)kind + field + 1; }

/* What `relate` calls each RelationKind. */
static const char *const relation_names[] = {"cross",   "touch", "apart",    "parallel",
                                             "overlap", "abut",  "collinear"};
enum { RELATION_KINDS = sizeof relation_names / sizeof *relation_names };

#endif
