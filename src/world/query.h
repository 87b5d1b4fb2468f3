/* Asking a world a question: what every search of it shares, and the searches for what is at or
 * near a shape. The tree only narrows the field; every answer comes from the verb. */
#ifndef GEOM2D_WORLD_QUERY_H
#define GEOM2D_WORLD_QUERY_H

#include "../tree/search.h"
#include "../verb/distance.h"
#include "roster.h"
#include "sieve.h"

/* What a filter function says of an item, or of a contact with it. A plain yes is GEOM2D_SLIDE. */
typedef geom2d_Response Response;

/* What a filter function is told of a mover's contact. */
typedef struct {
  Vec normal;
  double depth;
} ContactFacts;

/* The world's index must not be stale. */
typedef struct Query {
  Scratch scratch;
  World *world;
  Sieve sieve;
  uint32_t mask; /* for searching the tree: whatever passes the sieve is found by it */
  /* Gives the response to an item that has passed the sieve; NULL if that is always GEOM2D_SLIDE.
   * It may run a filter function, which locks the world, and may query it. A script's may also jump
   * out of the call, and then src/lua frees the scratch memory. */
  Response (*ask)(struct Query *query, ItemId id, const ContactFacts *contact);
  bool has_test;       /* `ask` does run a function, whose answer may depend on the contact */
  const Roster *crowd; /* items that no mover meets, whatever the filter says; or NULL */
} Query;

INLINE const Tree *query_tree(const Query *q) {
  ASSERT(!q->world->index.stale);
  return &q->world->index.tree;
}

INLINE const Shape *query_shape(const Query *q, ItemId id) { return &q->world->items[id].shape; }

INLINE bool is_in_crowd(const Query *q, ItemId id) {
  return !LIKELY(!q->crowd) && roster_has(q->crowd, id);
}

/* Whether an item passes all of the filter but its function. */
INLINE bool mask_passes(const Query *q, ItemId id) { return sieve_passes(&q->sieve, q->world, id); }

/* Asks for the response to an item for which mask_passes. `contact` is NULL but for a mover. */
INLINE Response query_ask(Query *q, ItemId id, const ContactFacts *contact) {
  return LIKELY(!q->ask) ? GEOM2D_SLIDE : q->ask(q, id, contact);
}

INLINE bool filter_passes(Query *q, ItemId id) { return query_ask(q, id, NULL) != GEOM2D_IGNORE; }

/* The next item of a search for which mask_passes, or NONE. */
INLINE ItemId next_masked(const Query *q, Search *search) {
  ItemId id = search_next(search);
  while (id != NONE && !mask_passes(q, id)) id = search_next(search);
  return id;
}

/* Whether an item at some t or distance takes the lead from the best so far, which may be NONE. */
INLINE bool takes_lead(Query *q, ItemId id, double value, ItemId best, double best_value) {
  return (value < best_value || (value == best_value && added_before(q->world, id, best))) &&
         filter_passes(q, id);
}

/* Fills a list of uint64_t with the item_order of each item that a shape intersects, sorted. */
INTERNAL void world_query(Query *q, const Shape *s, List *orders);

/* One of those items, or NONE. */
INTERNAL ItemId world_any(Query *q, const Shape *s);

/* The item nearest to a shape, or NONE. It is `b` in the closest points. */
INTERNAL ItemId world_nearest(Query *q, const Shape *s, ClosestPoints *nearest);

#endif
