#include "making.h"

/* An error must not jump past scratch memory, so it waits until the call has freed that. */
static bool allot_userdata(ScriptContext *script, Allotment *allotments, size_t count) {
  Making *making = (Making *)script; /* which starts with it */
  lua_State *L = script->context.allocator.data;
  making->allotments = allotments;
  making->count = count;
  if (!script->scratch->newest) making->push_blocks(L, making);
  else making->has_raised = write_protected(L, 0, making->push_blocks, making) != 0;
  return !making->has_raised;
}

static Context *open_making(lua_State *L, Making *making, Writer push_blocks) {
  making->script.allot = allot_userdata;
  making->push_blocks = push_blocks;
  making->has_raised = false;
  return open_context(L, &making->script);
}

static int push_only_block(lua_State *L, const void *making) {
  Allotment *only = ((const Making *)making)->allotments;
  only->block = push_outline_block(L, only->bytes);
  return 1;
}

/* Pushes a list of bare shapes, for every `stride`th allotment from the `first` on. */
static void push_block_list(lua_State *L, const Making *making, Kind kind, size_t first,
                            size_t stride) {
  lua_createtable(L, (int)((making->count + stride - 1 - first) / stride), 0);
  int listed = 0;
  for (size_t i = first; i < making->count; i += stride) {
    making->allotments[i].block = push_outline_block(L, making->allotments[i].bytes);
    wrap_outline_bare(L, kind);
    lua_rawseti(L, -2, ++listed);
  }
}

static int push_listed_blocks(lua_State *L, const void *making) {
  push_block_list(L, making, GEOM2D_POLYGON, 0, 1);
  return 1;
}

static int push_dealt_blocks(lua_State *L, const void *making) {
  for (size_t first = 0; first < 2; first++) push_block_list(L, making, GEOM2D_POLYLINE, first, 2);
  return 2;
}

/* See api/navmesh.h. */
static int push_held_blocks(lua_State *L, const void *data) {
  const Making *making = data;
  Allotment *large = &making->allotments[making->count - 1];
  if (making->count == 1) {
    large->block = lua_newuserdatauv(L, large->bytes, 0);
    return 1;
  }
  making->allotments->block = push_bare_object(L, making->type, making->allotments->bytes);
  lua_createtable(L, HELD_FILTER, 0);
  large->block = lua_newuserdatauv(L, large->bytes, 0);
  lua_rawseti(L, -2, HELD_BLOCK);
  set_anchor(L, lua_gettop(L) - 1);
  return 1;
}

INTERNAL Context *open_for_outline(lua_State *L, Making *making) {
  return open_making(L, making, push_only_block);
}

INTERNAL Context *open_for_polygons(lua_State *L, Making *making) {
  return open_making(L, making, push_listed_blocks);
}

INTERNAL Context *open_for_polylines(lua_State *L, Making *making) {
  return open_making(L, making, push_dealt_blocks);
}

INTERNAL Context *open_for_holder(lua_State *L, Making *making, int type) {
  making->type = type;
  return open_making(L, making, push_held_blocks);
}

INTERNAL bool has_made(lua_State *L, Making *making, Status status, const int *args) {
  if (making->has_raised) lua_error(L);
  return answer_or_raise(L, &making->script.context, status, args);
}

INTERNAL int push_clone(lua_State *L, const Shape *s) {
  Making making;
  Shape made;
  HAS_MADE(L, &making, geom2d_clone(open_for_outline(L, &making), s, &made), 1);
  return kind_has_outline(made.kind) ? wrap_outline(L, made.kind) : push_shape(L, &made);
}

INTERNAL void finish_shapes(lua_State *L, int list, Kind kind) {
  for (int i = (int)lua_rawlen(L, list); i > 0; i--) {
    lua_rawgeti(L, list, i);
    lua_pop(L, give_metatable(L, (int)kind));
  }
}

INTERNAL int finish_polygons(lua_State *L, Making *making, Status status, geom2d_Shapes *list) {
  GEOM2D_LIST_FREE(list);
  if (!HAS_MADE(L, making, status, 1, 2)) return push_nil(L);
  finish_shapes(L, -1, GEOM2D_POLYGON);
  return 1;
}
