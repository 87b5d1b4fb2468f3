/* A world's methods for beams and light. */
#include "hits.h"
#include "module.h"

typedef struct {
  const geom2d_Vecs *path;
  Listing items;
} BeamLists;

static int write_beam(lua_State *L, const void *data) {
  const BeamLists *beam = data;
  write_items(L, &beam->items);
  push_vertices(L, 0, beam->path->at, beam->path->count);
  lua_pushvalue(L, beam->items.out);
  return 2;
}

INTERNAL int bind_world_bounce(lua_State *L) {
  enum { USUAL_LIMIT = 100 };
  World *w = check_world(L);
  int arg = 2;
  Shape segment;
  check_cast(L, &arg, &segment);
  uint32_t limit = count_or_too_many(optional_number(L, arg + 1, USUAL_LIMIT));
  lua_settop(L, arg + 1);
  lua_newtable(L);
  CONTEXT(c, L);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, arg, c, &storage);
  SHORT_LIST(geom2d_Vecs, Vec, path);
  SHORT_LIST(geom2d_Items, geom2d_Item, items);
  ANSWER(L, c, geom2d_world_bounce(c, w, &segment, filter, limit, &path, &items), 1, 2, arg,
         arg + 1);
  BeamLists beam = {&path, {items.at, items.count, arg + 2}};
  return deliver(L, write_beam, &beam, &path.memory, &items.memory);
}

INTERNAL int bind_world_visibility(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Vec eye = check_vec(L, &arg);
  const Shape *given = check_shape(L, arg);
  const int out = arg + 2;
  check_out(L, out);
  CONTEXT(c, L);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, arg + 1, c, &storage);
  Shape view;
  hold_shape(L, arg, given, &view);
  LOCAL_LIST(geom2d_Vecs, Vec, vertices);
  ANSWER(L, c, geom2d_world_visibility(c, w, eye, &view, filter, &vertices), 1, 2, arg);
  return DELIVER_LIST(L, write_vertices, &vertices, out);
}
