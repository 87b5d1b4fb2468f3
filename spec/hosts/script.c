/* Runs a script and prints the string that it returns, on a host that cannot load C modules. */
#include "geom2d.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>

int luaopen_stack(lua_State *L); /* from stack.c */

int main(int argc, char **argv) {
  lua_State *L = argc == 2 ? luaL_newstate() : NULL;
  if (!L) return EXIT_FAILURE;
  luaL_openlibs(L);
  luaL_requiref(L, "geom2d", luaopen_geom2d, 0);
  luaL_requiref(L, "stack", luaopen_stack, 0);
  lua_settop(L, 0);
  int failed = luaL_dofile(L, argv[1]);
  (void)fputs(luaL_optstring(L, 1, ""), failed ? stderr : stdout);
  lua_close(L);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
