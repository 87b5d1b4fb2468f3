/* What the calls on a world share: checks of its lock and its items, and the start of a search. */
#ifndef GEOM2D_API_WORLD_H
#define GEOM2D_API_WORLD_H

#include "../shape/copy.h"
#include "room.h"

/* Fails for a world that seems locked, unless that proves out of date. */
INTERNAL COLD Status confirm_unlocked(Context *c, World *w);

/* The world is argument 1, and the item is argument 2. */
#define REQUIRE_UNLOCKED(c, w)                                                                     \
  if (!LIKELY(!world_is_locked(w))) TRY(confirm_unlocked(c, w))
#define REQUIRE_ITEM(c, w, item)                                                                   \
  if (!LIKELY(world_has_handle(w, item))) return refuse_item(c)

#define NOT_IN_WORLD "item is not in the world"

INLINE Status refuse_item(Context *c) {
  fail(c, GEOM2D_STALE, 2, NOT_IN_WORLD);
  return GEOM2D_STALE;
}

INTERNAL Status rebuild_index(Context *c, World *w);

/* A Query's `ask`, for a Call whose filter has a test, and for one with only response masks. */
INTERNAL Response ask_test(Query *q, ItemId id, const ContactFacts *contact);
INTERNAL Response ask_layers(Query *q, ItemId id, const ContactFacts *contact);

/* Makes a Call search its world by a filter, which may be NULL. */
ALWAYS_INLINE void use_filter(Call *call, const geom2d_Filter *filter) {
  Query *q = &call->query;
  call->filter = filter;
  q->sieve = sieve_of(q->world, filter);
  q->mask = q->sieve.mask;
  q->ask = NULL;
  q->has_test = filter && filter->test;
  if (q->has_test) q->ask = ask_test;
  else if (filter && filter->stop | filter->bounce | filter->cross) q->ask = ask_layers;
}

/* Opens a Call that searches a world. */
ALWAYS_INLINE Status begin_query(Call *call, Context *c, World *w, const geom2d_Filter *filter) {
  call_open(call, c);
  call->query.world = w;
  use_filter(call, filter);
  return LIKELY(!index_needs_rebuild(w)) ? GEOM2D_OK : rebuild_index(c, w);
}

/* Declares and opens such a Call, and catches for it. */
#define BEGIN_QUERY(name, c, w, filter)                                                            \
  Call name;                                                                                       \
  TRY(begin_query(&(name), c, w, filter));                                                         \
  CATCH_OUT_OF_MEMORY(&(name))

/* Refills a list with the items of a list of uint64_t, each of which has an id in its low half. */
ALWAYS_INLINE void refill_items(Call *call, const World *w, geom2d_Items *items, const List *ids) {
  REFILL(call, items, ids->count);
  for (size_t i = 0; i < ids->count; i++)
    items->at[i] = item_handle(w, (ItemId)((const uint64_t *)ids->items)[i]);
}

INLINE geom2d_ItemHit item_hit(const World *w, ItemId id, geom2d_Hit hit) {
  return (geom2d_ItemHit){item_handle(w, id), tidy(hit.t), tidy_vec(hit.point),
                          tidy_vec(hit.normal)};
}

/* What a push or a turn does to its item. */
typedef struct {
  bool turns;
  double angle;
  Vec vector; /* of a push, or the centre of a turn */
} Stroke;

/* The first makes a copy of an item's shape as a turn leaves it. The second turns the item, with
 * its one-way side, and may need room. The angle is argument 3. */
INTERNAL Status open_turned(Call *call, const World *w, ItemId id, Stroke turn, ShapeCopy *turned);
INTERNAL Status turn_item(Context *c, World *w, geom2d_Item item, Stroke turn);

/* The second half of a push or a turn: moves the item, and those of the movers that remain. */
INTERNAL Status apply_stroke(Context *c, World *w, geom2d_Item item, Stroke stroke,
                             const geom2d_Push *pushes, size_t count);

#endif
