/* Runs a script in two Lua states on two threads at once, and compares the strings that it returns.
 * It is meant for ThreadSanitizer, which reports any memory that the two share. */
#include "geom2d.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  pthread_t thread;
  const char *script;
  lua_State *L;
  int status;
} Run;

static void *run_script(void *data) {
  Run *run = data;
  run->L = luaL_newstate();
  luaL_openlibs(run->L);
  luaL_requiref(run->L, "geom2d", luaopen_geom2d, 0);
  run->status = luaL_dofile(run->L, run->script);
  return NULL;
}

static int fail(const char *cause) {
  (void)fprintf(stderr, "%s\n", cause);
  return EXIT_FAILURE;
}

int main(int argc, char **argv) {
  if (argc != 2) return fail("usage: threads SCRIPT");
  Run runs[2] = {{.script = argv[1]}, {.script = argv[1]}};
  const char *results[2];
  for (int i = 0; i < 2; i++)
    if (pthread_create(&runs[i].thread, NULL, run_script, &runs[i])) return fail("no thread");
  for (int i = 0; i < 2; i++) {
    pthread_join(runs[i].thread, NULL);
    results[i] = luaL_tolstring(runs[i].L, -1, NULL);
    if (runs[i].status) return fail(results[i]);
  }
  if (strcmp(results[0], results[1]) != 0) return fail("the two states disagree");
  for (int i = 0; i < 2; i++) lua_close(runs[i].L);
  return EXIT_SUCCESS;
}
