/* A Lua module that calls a function while the state's allocator refuses some requests, as a host's
 * might, and accounts for every byte. */
#include <lauxlib.h>
#include <lua.h>
#include <math.h>
#include <stdbool.h>

typedef struct {
  lua_Alloc real;
  void *real_data;
  double first, last; /* the requests for more memory to refuse, counted from 1 */
  double cap;         /* the most bytes that may be taken */
  double requests, refusals, taken;
} Ledger;

static void *allocate(void *data, void *block, size_t old_size, size_t new_size) {
  Ledger *ledger = data;
  double growth = (double)new_size - (block ? (double)old_size : 0);
  if (growth > 0) {
    ledger->requests++;
    bool is_chosen = ledger->first <= ledger->requests && ledger->requests <= ledger->last;
    if (is_chosen || ledger->taken + growth > ledger->cap) {
      ledger->refusals++;
      return NULL;
    }
  }
  void *result = ledger->real(ledger->real_data, block, old_size, new_size);
  if (result || !new_size) ledger->taken += growth;
  return result;
}

/* The bytes that the collector knows of. The first cycle runs finalisers, which free buffers. */
static double live_bytes(lua_State *L) {
  lua_gc(L, LUA_GCCOLLECT, 0);
  lua_gc(L, LUA_GCCOLLECT, 0);
  return 1024.0 * lua_gc(L, LUA_GCCOUNT, 0) + lua_gc(L, LUA_GCCOUNTB, 0);
}

static double limit(lua_State *L, const char *name) {
  lua_getfield(L, 1, name);
  double value = lua_isnil(L, -1) ? HUGE_VAL : lua_tonumber(L, -1);
  lua_pop(L, 1);
  return value;
}

static void report(lua_State *L, const char *name, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, name);
}

/* run({first=, last=, cap=}, f) returns {refusals=, leaked=, memory_error=, error=}. What is leaked
 * was taken from the allocator, and is neither given back nor known to the collector. */
static int run(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_settop(L, 2);
  Ledger ledger = {.first = limit(L, "first"), .last = limit(L, "last"), .cap = limit(L, "cap")};
  double before = live_bytes(L);
  ledger.real = lua_getallocf(L, &ledger.real_data);
  lua_setallocf(L, allocate, &ledger);
  int status = lua_pcall(L, 0, 0, 0);
  ledger.first = ledger.cap = HUGE_VAL;
  double known = live_bytes(L) - before;
  lua_setallocf(L, ledger.real, ledger.real_data);

  lua_settop(L, 2);
  lua_newtable(L);
  report(L, "refusals", ledger.refusals);
  report(L, "leaked", ledger.taken - known);
  lua_pushboolean(L, status == LUA_ERRMEM);
  lua_setfield(L, -2, "memory_error");
  lua_pushvalue(L, 2);
  lua_setfield(L, -2, "error");
  return 1;
}

int luaopen_allocator(lua_State *L) {
  lua_pushcfunction(L, run);
  return 1;
}
