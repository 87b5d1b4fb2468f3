/* A world's methods for asking what is where. */
#include "hits.h"
#include "mistakes.h"
#include "module.h"

/* The arguments `world, shape [, filter]`, where two numbers may stand for the shape. */
typedef struct {
  ScriptContext script;
  World *world;
  Shape shape;
  const geom2d_Filter *filter;
  ScriptFilter storage;
} ShapeQuery;

/* Reads them, and an `out` if there is a place to put that. */
INLINE Context *read_shape_query(lua_State *L, ShapeQuery *q, int *out) {
  q->world = check_world(L);
  int arg = 2;
  const Shape *given = check_shape_or_xy(L, &arg, &q->shape);
  if (!LIKELY(lua_type(L, arg + 1) != LUA_TNUMBER)) refuse_size_for_filter(L, arg, out != NULL);
  if (out) {
    check_out(L, *out = arg + 1);
    make_out(L, *out, 0);
  }
  q->filter = check_filter(L, arg, open_context(L, &q->script), &q->storage);
  hold_shape(L, 2, given, &q->shape);
  return &q->script.context;
}

INTERNAL int bind_world_query(lua_State *L) {
  ShapeQuery q;
  int out;
  Context *c = read_shape_query(L, &q, &out);
  LOCAL_LIST(geom2d_Items, geom2d_Item, items);
  ANSWER(L, c, geom2d_world_query(c, q.world, &q.shape, q.filter, &items), 1, 2);
  return DELIVER_LIST(L, write_items, &items, out);
}

INTERNAL int bind_world_any(lua_State *L) {
  ShapeQuery q;
  Context *c = read_shape_query(L, &q, NULL);
  geom2d_Item item;
  bool found = ANSWER(L, c, geom2d_world_any(c, q.world, &q.shape, q.filter, &item), 1, 2);
  return found ? push_one_item(L, item) : push_nil(L);
}

INTERNAL int bind_world_nearest(lua_State *L) {
  ShapeQuery q;
  Context *c = read_shape_query(L, &q, NULL);
  geom2d_Nearest nearest;
  if (!ANSWER(L, c, geom2d_world_nearest(c, q.world, &q.shape, q.filter, &nearest), 1, 2))
    return push_nil(L);
  push_one_item(L, nearest.item);
  push_number(L, nearest.distance);
  return 2 + push_vec(L, nearest.point);
}

INTERNAL int bind_world_raycast(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Shape cast;
  check_cast(L, &arg, &cast);
  CONTEXT(c, L);
  ScriptFilter storage;
  geom2d_ItemHit hit;
  Status status = geom2d_world_raycast(c, w, &cast, check_filter(L, arg, c, &storage), &hit);
  return push_item_hit(L, ANSWER(L, c, status, 1, 2), &hit);
}

INTERNAL int bind_world_raycast_all(lua_State *L) {
  World *w = check_world(L);
  int arg = 2;
  Shape cast;
  check_cast(L, &arg, &cast);
  const int out = arg + 1;
  check_out(L, out);
  make_out(L, out, 0);
  CONTEXT(c, L);
  ScriptFilter storage;
  const geom2d_Filter *filter = check_filter(L, arg, c, &storage);
  LOCAL_LIST(geom2d_ItemHits, geom2d_ItemHit, hits);
  ANSWER(L, c, geom2d_world_raycast_all(c, w, &cast, filter, &hits), 1, 2);
  return DELIVER_LIST(L, write_item_hits, &hits, out);
}

INTERNAL int bind_world_pairs(lua_State *L) {
  World *w = check_world(L);
  const int out = 4;
  check_out(L, out);
  make_out(L, out, 0);
  CONTEXT(c, L);
  ScriptFilter storage[2];
  const geom2d_Filter *a = check_filter(L, 2, c, &storage[0]);
  const geom2d_Filter *b = check_filter(L, 3, c, &storage[1]);
  LOCAL_LIST(geom2d_ItemPairs, geom2d_ItemPair, pairs);
  ANSWER(L, c, geom2d_world_pairs(c, w, a, b, &pairs), 1);
  return DELIVER_LIST(L, write_item_pairs, &pairs, out);
}
