/* Errors that name the remedy, for calls that are written the way that other libraries take them.
 * Each function raises if it sees its mistake. None refuses a call that would have worked. */
#ifndef GEOM2D_LUA_MISTAKES_H
#define GEOM2D_LUA_MISTAKES_H

#include "arguments.h"

/* scale(sx, sy), or a vector of factors, from argument `arg` on. */
INTERNAL void refuse_two_factors(lua_State *L, int arg);

/* query(x, y, w, h), where `w` is argument `arg` and `h` is a number. If the call has no `out`, it
 * reads those two as a mask and an extra argument, and so is refused only if `w` is no mask. */
INTERNAL void refuse_size_for_filter(lua_State *L, int arg, bool has_out);

/* polygon(p, q, r) and polygon(x1, y1, ...), where a vertex list belongs in argument `arg`. */
INTERNAL void refuse_loose_vertices(lua_State *L, int arg);

/* polygon(polyline) and polyline(polygon), where a vertex list belongs in argument `arg`. */
INTERNAL void refuse_shape_for_vertices(lua_State *L, int arg, bool closed);

/* fill(polygon), where a list of rings belongs in argument `arg`. */
INTERNAL void refuse_shape_for_rings(lua_State *L, int arg);

/* polygon(solid, hole) and polygon(solid, options), where the tolerance belongs in argument `arg`.
 */
INTERNAL void refuse_table_for_tolerance(lua_State *L, int arg);

#endif
