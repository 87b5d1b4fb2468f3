/* The parts of the module. Each is in the file of its name, and adds its own functions, with the
 * shared table at OPENING_SHARED. */
#ifndef GEOM2D_BIND_MODULE_H
#define GEOM2D_BIND_MODULE_H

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

/* Pushes the module's table. */
INTERNAL void push_module(lua_State *L);

#endif
