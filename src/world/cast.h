/* Casting rays and segments at the items of a world. */
#ifndef GEOM2D_WORLD_CAST_H
#define GEOM2D_WORLD_CAST_H

#include "../core/verb/raycast.h"
#include "query.h"

ALWAYS_INLINE void search_along(Search *search, Query *q, const Piece *cast) {
  search_cast(search, query_tree(q), box_at(cast->a), piece_span(*cast), cast_end(*cast), q->mask);
}

ALWAYS_INLINE ItemId world_raycast(Query *q, const Piece *cast, Collision *collision) {
  Search search;
  search_along(&search, q, cast);
  ItemId best = NONE;
  Hit hits[2], *first = hits, *trial = hits + 1;
  first->t = cast_end(*cast);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    if (!shape_raycast(cast, query_shape(q, id), trial) ||
        !takes_lead(q, id, trial->t, best, first->t))
      continue;
    Hit *beaten = first;
    first = trial;
    trial = beaten;
    best = id;
    search_limit(&search, first->t);
  }
  if (best != NONE) *collision = hit_collision(first, cast);
  return best;
}

/* Something that a cast or a mover ran into. */
typedef struct {
  Collision collision;
  ItemId id;
  uint32_t serial;
} ItemHit;

/* Fills a list of ItemHit with the first hit on each item, in order. */
INTERNAL void world_raycast_all(Query *q, const Piece *cast, List *hits);

#endif
