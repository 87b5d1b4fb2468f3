/* geom2d: exact 2D intersection and collision for Lua.
 *
 * To embed it, compile geom2d.c into the host and register the module:
 *
 *   luaL_requiref(L, "geom2d", luaopen_geom2d, 0);
 */
#ifndef GEOM2D_H
#define GEOM2D_H

#define GEOM2D_VERSION "1.0.0"

/* Exports the one public function from a shared library. Define it as nothing to export none. */
#ifndef GEOM2D_API
#if defined(_WIN32) && defined(GEOM2D_ONE_UNIT)
#define GEOM2D_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define GEOM2D_API __attribute__((visibility("default")))
#else
#define GEOM2D_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

struct lua_State;

/* Pushes the module's table and returns 1. Raises a Lua error if the build is not exact. */
GEOM2D_API int luaopen_geom2d(struct lua_State *L);

#ifdef __cplusplus
}
#endif

#endif
