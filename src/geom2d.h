/* geom2d: exact 2D intersection and collision for Lua.
 *
 * To embed it, compile geom2d.c into the host and register the module:
 *
 *   luaL_requiref(L, "geom2d", luaopen_geom2d, 0);
 */
#ifndef GEOM2D_H
#define GEOM2D_H

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Pushes the module's table and returns 1. */
int luaopen_geom2d(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
