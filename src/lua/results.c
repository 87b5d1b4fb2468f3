#include "results.h"

#include "module.h"

INTERNAL void *allocate_in_state(void *L, void *block, size_t old_bytes, size_t bytes) {
  void *data;
  lua_Alloc allocate = lua_getallocf(L, &data);
  return allocate(data, block, old_bytes, bytes);
}

INTERNAL int push_trimmed(lua_State *L, int out, size_t length) {
  for (size_t i = lua_rawlen(L, out); i > length; i--) {
    lua_pushnil(L);
    lua_rawseti(L, out, (int)i);
  }
  lua_pushvalue(L, out);
  return 1;
}

/* A shape's own vertices are not tidy, as those that a call works out are. */
INTERNAL int push_vertices(lua_State *L, int out, const Vec *vertices, size_t count) {
  if (!out) lua_pushnil(L);
  int table = out ? out : lua_gettop(L);
  make_out(L, table, 2 * count);
  for (size_t i = 0; i < count; i++) {
    push_number(L, tidy(vertices[i].x));
    lua_rawseti(L, table, (int)(2 * i + 1));
    push_number(L, tidy(vertices[i].y));
    lua_rawseti(L, table, (int)(2 * i + 2));
  }
  return out ? push_trimmed(L, out, 2 * count) : 1;
}

INTERNAL int write_vertices(lua_State *L, const void *listing) {
  const Listing *list = listing;
  return push_vertices(L, list->out, list->elements, list->count);
}

typedef struct {
  Writer write;
  const void *data;
} Delivery;

static int run_writer(lua_State *L) {
  const Delivery *delivery = module_of(L)->handed;
  return delivery->write(L, delivery->data);
}

INTERNAL int write_protected(lua_State *L, int shared, Writer write, const void *data) {
  Delivery delivery = {write, data};
  lua_rawgeti(L, SHARED, SHARED_WRITER);
  for (int i = 1; i <= shared; i++) lua_pushvalue(L, i);
  return call_with_pointer(L, module_of(L), &delivery, shared, LUA_MULTRET);
}

INTERNAL int deliver_and_free(lua_State *L, Writer write, const void *data, geom2d_Memory *memory,
                              geom2d_Memory *other) {
  int top = lua_gettop(L);
  /* With room to spare, the call below starts no collection. */
  bool has_room = lua_checkstack(L, top + 2 * LUA_MINSTACK);
  bool has_raised = has_room && write_protected(L, top, write, data) != 0;
  geom2d_memory_free(memory);
  geom2d_memory_free(other);
  if (!has_room) raise_memory_error(L);
  return has_raised ? lua_error(L) : lua_gettop(L) - top;
}

INTERNAL void open_results(lua_State *L) {
  push_function(L, run_writer, 0);
  lua_rawseti(L, OPENING_SHARED, SHARED_WRITER);
}
