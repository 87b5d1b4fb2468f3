/* What a benchmark cannot do in Lua. The few declarations that it needs are the same in every Lua,
 * so one binary serves them all. */
#include <stddef.h>

typedef struct lua_State lua_State;
typedef void *(*lua_Alloc)(void *data, void *block, size_t old_size, size_t size);
lua_Alloc lua_getallocf(lua_State *L, void **data);
void lua_setallocf(lua_State *L, lua_Alloc allocate, void *data);
void lua_pushnumber(lua_State *L, double number);

/* The least that a call from Lua into C can cost. */
int empty(lua_State *L) {
  (void)L;
  return 0;
}

typedef struct {
  lua_Alloc allocate;
  void *data;
  double bytes, peak;
} Meter;

static void *allocate_metered(void *data, void *block, size_t old_size, size_t size) {
  Meter *meter = data;
  meter->bytes += (double)size - (block ? (double)old_size : 0);
  if (meter->bytes > meter->peak) meter->peak = meter->bytes;
  return meter->allocate(meter->data, block, old_size, size);
}

static Meter running;

/* Watches the state's allocator, and so sees working memory that the collector does not count. */
int meter_start(lua_State *L) {
  running.bytes = running.peak = 0;
  running.allocate = lua_getallocf(L, &running.data);
  lua_setallocf(L, allocate_metered, &running);
  return 0;
}

/* Returns the most bytes that were in use, beyond those at the start. */
int meter_stop(lua_State *L) {
  lua_setallocf(L, running.allocate, running.data);
  lua_pushnumber(L, running.peak);
  return 1;
}
