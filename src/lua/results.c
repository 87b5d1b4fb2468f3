#include "results.h"

INTERNAL void *allocate_in_state(void *L, void *block, size_t old_bytes, size_t bytes) {
  void *data;
  lua_Alloc allocate = lua_getallocf(L, &data);
  return allocate(data, block, old_bytes, bytes);
}

INTERNAL void raise_status(lua_State *L, Call *call, Status status, const int *args) {
  ASSERT(status > API_YES && status != API_NEEDS_ROOM);
  call_release(call);
  if (status == API_REFUSED) {
    int arg = args[call->culprit - 1];
    argument_error(L, arg, fault_text(L, arg, call->cause));
  }
  if (status == API_LOCKED) luaL_error(L, "cannot change a world from inside its own filter");
  lua_pushliteral(L, "not enough memory"); /* Lua's own words, which make it a memory error */
  lua_error(L);
}

INTERNAL int push_trimmed(lua_State *L, int out, size_t length) {
  for (size_t i = lua_rawlen(L, out); i > length; i--) {
    lua_pushnil(L);
    lua_rawseti(L, out, (int)i);
  }
  lua_pushvalue(L, out);
  return 1;
}

INTERNAL int push_vertices(lua_State *L, int out, const Vec *vertices, size_t count) {
  make_out(L, out, 2 * count);
  for (size_t i = 0; i < count; i++) {
    push_number(L, vertices[i].x);
    lua_rawseti(L, out, (int)(2 * i + 1));
    push_number(L, vertices[i].y);
    lua_rawseti(L, out, (int)(2 * i + 2));
  }
  return push_trimmed(L, out, 2 * count);
}

typedef struct {
  Writer write;
  Call *call;
  const void *data;
} Delivery;

static int run_writer(lua_State *L) {
  const Delivery *delivery = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return delivery->write(L, delivery->call, delivery->data);
}

INTERNAL int deliver_protected(lua_State *L, Call *call, Writer write, const void *data) {
  Delivery delivery = {write, call, data};
  int top = lua_gettop(L);
  /* With room to spare, the call below starts no collection. */
  if (!lua_checkstack(L, top + 2 * LUA_MINSTACK)) raise_status(L, call, API_OUT_OF_MEMORY, NULL);
  lua_rawgeti(L, SHARED, SHARED_WRITER);
  for (int i = 1; i <= top; i++) lua_pushvalue(L, i);
  lua_pushlightuserdata(L, &delivery);
  int status = lua_pcall(L, top + 1, LUA_MULTRET, 0);
  call_release(call);
  return status ? lua_error(L) : lua_gettop(L) - top;
}

INTERNAL int push_rings_as(lua_State *L, Call *call, Kind kind, const Rings *rings, uint32_t first,
                           uint32_t count) {
  uint32_t vertices = rings_start(rings, first + count) - rings_start(rings, first);
  void *memory = lua_newuserdatauv(L, api_outline_bytes(kind, vertices, count), 0);
  ANSWER(L, call, api_outline_from_rings(call, memory, kind, rings, first, count), 1);
  return wrap_outline(L, kind);
}

INTERNAL int write_polygon(lua_State *L, Call *call, const void *rings) {
  return rings_count(rings) ? push_rings_as(L, call, GEOM2D_POLYGON, rings, 0, rings_count(rings))
                            : push_nil(L);
}

INTERNAL int write_vertices(lua_State *L, Call *call, const void *out) {
  return push_vertices(L, *(const int *)out, call->found.items, call->found.count);
}

INTERNAL void open_results(lua_State *L) {
  push_function(L, run_writer, 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_WRITER);
}
