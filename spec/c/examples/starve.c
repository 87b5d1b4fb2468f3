/* Runs an example again and again, failing each of its allocations in turn. Link this with the
 * example's object, in which `main`, `geom2d_system_allocate`, `luaL_newstate` and `luaopen_geom2d`
 * have been renamed to the names below. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for fmemopen */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>

#include "../support/kit.h"

int example_main(int argc, char **argv);

#ifndef GEOM2D_NO_LUA
#include <lauxlib.h>
#include <lualib.h>

/* LuaJIT itself leaks or crashes if memory runs out while it makes a state, opens its FFI or
 * compiles a trace. It also gives the wrong size for a closure that it had half made. So these make
 * allowances for it. spec/hosts/failing_allocations.lua starves the module as it opens. */
#ifdef LUA_JITLIBNAME
enum { IS_LUAJIT = true };
#else
enum { IS_LUAJIT = false };
#endif

lua_State *metered_state(void);
int metered_open(lua_State *L);

static void *reallocate(void *data, void *block, size_t old_bytes, size_t bytes) {
  return metered_reallocate(data, block, IS_LUAJIT && block ? metered_bytes(block) : old_bytes,
                            bytes);
}

/* Forgets the requests since an earlier reading of the meter. */
static void resume_refusing(Meter before) {
  before.blocks = meter.blocks;
  meter = before;
}

lua_State *metered_state(void) {
  Meter before = meter;
  refuse_none();
  lua_State *L = lua_newstate(reallocate, NULL);
  resume_refusing(before);
  return L;
}

int metered_open(lua_State *L) {
  if (!IS_LUAJIT) return luaopen_geom2d(L);
  Meter before = meter;
  refuse_none();
  int results = luaopen_geom2d(L);
  EXPECT(!luaL_dostring(L, "jit.off()")); /* the module still calls through the FFI */
  resume_refusing(before);
  return results;
}
#endif

typedef struct Run {
  int status;
  char output[1024], errors[1024];
} Run;

/* glibc lets a program assign its standard streams. */
static Run run_example(void) {
  static char name[] = "example";
  Run run = {0};
  FILE *output = stdout, *errors = stderr;
  stdout = fmemopen(run.output, sizeof run.output - 1, "w");
  stderr = fmemopen(run.errors, sizeof run.errors - 1, "w");
  if (!stdout || !stderr) abort();
  run.status = example_main(1, (char *[]){name, NULL});
  if (fclose(stdout) != 0 || fclose(stderr) != 0) abort();
  stdout = output;
  stderr = errors;
  return run;
}

/* Returns whether the example got as far as that allocation. It may do without one, as Lua does by
 * collecting its garbage and asking again. */
static bool starve(const Run *fed, size_t nth, bool is_lasting, size_t *reports) {
  CASE("allocation %zu%s", nth, is_lasting ? " and all after it" : "");
  refuse_request(nth, is_lasting);
  Run run = run_example();
  refuse_none();
  EXPECT(meter.blocks == 0);
  if (run.status == EXIT_SUCCESS) {
    EXPECT(strcmp(run.output, fed->output) == 0 && run.errors[0] == '\0');
  } else {
    EXPECT(meter.refusals > 0 && strstr(run.errors, "memory"));
    EXPECT(strncmp(run.output, fed->output, strlen(run.output)) == 0);
    *reports += strstr(run.errors, "geom2d: ") != NULL;
  }
  return meter.refusals > 0;
}

static void each_allocation_fails_in_turn(geom2d_Context *c) {
  (void)c;
  Run fed = run_example();
  EXPECT(fed.status == EXIT_SUCCESS && fed.output[0] != '\0');
  size_t nth = 1, reports = 0;
  while (starve(&fed, nth, false, &reports) && starve(&fed, nth, true, &reports)) nth++;
  EXPECT(reports > 0);
  printf("%zu allocations failed in turn; geom2d gave a status in %zu runs\n", nth - 1, reports);
}

int main(void) {
  RUN(each_allocation_fails_in_turn);
  return exit_status();
}
