/* Asking a world what is where. any, nearest and raycast take no scratch memory. */
#include "../world/cast.h"
#include "../world/pairs.h"
#include "world.h"

#define CHECK_QUERY(c, w, s, result)                                                               \
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given_shape(c, 2, s) && is_given(c, 4, result))

Status geom2d_world_query(Context *c, World *w, const Shape *s, const geom2d_Filter *filter,
                          geom2d_Items *items) {
  CHECK_QUERY(c, w, s, items);
  BEGIN_QUERY(call, c, w, filter);
  List orders;
  list_open(&orders, call_scratch(&call), sizeof(uint64_t));
  world_query(&call.query, s, &orders);
  refill_items(&call, w, items, &orders);
  return call_end(&call, GEOM2D_OK);
}

INLINE_EXPORT Status geom2d_world_any(Context *c, World *w, const Shape *s,
                                      const geom2d_Filter *filter, geom2d_Item *item) {
  CHECK_QUERY(c, w, s, item);
  Call call;
  TRY(begin_query(&call, c, w, filter));
  ItemId id = world_any(&call.query, s);
  if (id == NONE) return call_end(&call, GEOM2D_NO);
  *item = item_handle(w, id);
  return call_end(&call, GEOM2D_YES);
}

Status geom2d_world_nearest(Context *c, World *w, const Shape *s, const geom2d_Filter *filter,
                            geom2d_Nearest *nearest) {
  CHECK_QUERY(c, w, s, nearest);
  Call call;
  TRY(begin_query(&call, c, w, filter));
  ClosestPoints closest;
  ItemId id = world_nearest(&call.query, s, &closest);
  if (id != NONE)
    *nearest = (geom2d_Nearest){item_handle(w, id), tidy(closest.distance), tidy_vec(closest.on_b)};
  return call_end(&call, answer(id != NONE));
}

Status geom2d_world_raycast(Context *c, World *w, const Shape *cast, const geom2d_Filter *filter,
                            geom2d_ItemHit *hit) {
  CHECK_QUERY(c, w, cast, hit);
  REQUIRE_CAST(c, cast, 2);
  Call call;
  TRY(begin_query(&call, c, w, filter));
  const double *n = cast->numbers; /* one at a time, as the caller has just written them */
  Piece piece = {{n[0], n[1]}, {n[2], n[3]}, traits[cast->kind].ends};
  Collision first = {0};
  ItemId id = world_raycast(&call.query, &piece, &first);
  if (id != NONE) *hit = item_hit(w, id, first);
  return call_end(&call, answer(id != NONE));
}

Status geom2d_world_raycast_all(Context *c, World *w, const Shape *cast,
                                const geom2d_Filter *filter, geom2d_ItemHits *hits) {
  CHECK_QUERY(c, w, cast, hits);
  REQUIRE_CAST(c, cast, 2);
  BEGIN_QUERY(call, c, w, filter);
  Piece piece = single_piece(cast);
  List found;
  list_open(&found, call_scratch(&call), sizeof(ItemCollision));
  world_raycast_all(&call.query, &piece, &found);
  REFILL(&call, hits, found.count);
  const ItemCollision *each = found.items;
  for (size_t i = 0; i < found.count; i++) hits->at[i] = item_hit(w, each[i].id, each[i].collision);
  return call_end(&call, GEOM2D_OK);
}

static bool passes_filter(Call *call, const geom2d_Filter *filter, ItemId id) {
  use_filter(call, filter);
  return mask_passes(&call->query, id) && filter_passes(&call->query, id);
}

/* Keeps the pairs that pass the filters' tests as they are, or else the other way round. */
static void test_pairs(Call *call, const geom2d_Filter *a, const geom2d_Filter *b, List *found) {
  uint64_t *pairs = found->items;
  size_t kept = 0;
  for (size_t i = 0; i < found->count; i++) {
    ItemId first = (ItemId)(pairs[i] >> 32), second = (ItemId)pairs[i];
    if (passes_filter(call, a, first) && passes_filter(call, b, second)) pairs[kept++] = pairs[i];
    else if (passes_filter(call, a, second) && passes_filter(call, b, first))
      pairs[kept++] = (uint64_t)second << 32 | first;
  }
  found->count = kept;
}

Status geom2d_world_pairs(Context *c, World *w, const geom2d_Filter *a, const geom2d_Filter *b,
                          geom2d_ItemPairs *pairs) {
  CHECK_POINTERS(c, is_given(c, 1, w) && is_given(c, 4, pairs));
  BEGIN_QUERY(call, c, w, NULL);
  List found;
  list_open(&found, call_scratch(&call), sizeof(uint64_t));
  world_pairs(w, sieve_of(w, a), sieve_of(w, b), &found);
  if ((a && a->test) || (b && b->test)) test_pairs(&call, a, b, &found);
  REFILL(&call, pairs, found.count);
  const uint64_t *ids = found.items;
  for (size_t i = 0; i < found.count; i++)
    pairs->at[i] =
        (geom2d_ItemPair){item_handle(w, (ItemId)(ids[i] >> 32)), item_handle(w, (ItemId)ids[i])};
  return call_end(&call, GEOM2D_OK);
}
