/* A host with geom2d compiled in. This file is both C and C++.
 *
 *   cc -O2 -Isrc $(pkg-config --cflags lua5.4) examples/host.c src/geom2d.c \
 *      $(pkg-config --libs lua5.4) -lm -o host
 */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include <lua.hpp>
#else
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#endif

#include "geom2d.h"

static const char script[] = "local geom2d = require 'geom2d'\n"
                             "local world = geom2d.world()\n"
                             "world:add('wall', geom2d.segment(100, -50, 100, 50))\n"
                             "world:add('hero', geom2d.circle(0, 0, 10))\n"
                             "return world:move('hero', 200, 20)\n";

int main(void) {
  lua_State *L = luaL_newstate();
  if (!L) return EXIT_FAILURE;
  luaL_openlibs(L);

  /* From here on, `require "geom2d"` needs no file. */
  luaL_requiref(L, "geom2d", luaopen_geom2d, 0);
  lua_pop(L, 1);

  int failed = luaL_dostring(L, script);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  else printf("the hero stops at %g, %g\n", lua_tonumber(L, 1), lua_tonumber(L, 2));

  lua_close(L);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
