/* Reading vertex lists, flat or of points, and lists of them, into an outline. */
#ifndef GEOM2D_LUA_VERTICES_H
#define GEOM2D_LUA_VERTICES_H

#include "object.h"

/* Pushes the outline of a polyline from the list in argument `first`, or of a polygon from the
 * lists in the arguments from there on. Each of a polygon's is a ring, or a list of rings. */
INTERNAL void push_outline(lua_State *L, int first, Kind kind);

/* Pushes the outline of what such rings cover by the non-zero rule, or returns false for none. */
INTERNAL bool push_filled_outline(lua_State *L, int first);

/* Pushes a block that holds the vertices of the list in an argument, however few. */
INTERNAL const Vec *push_points(lua_State *L, int arg, uint32_t *count);

#endif
