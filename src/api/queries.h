/* The calls that ask a world what is where. Each takes a mask, which may be NO_MASK, and heeds the
 * filter function in `query.ask` if there is one. Each gives an `item` and the numbers that follow
 * it in Lua, or API_NO for nil, unless it finds a list. */
#ifndef GEOM2D_API_QUERIES_H
#define GEOM2D_API_QUERIES_H

#include "../world/cast.h"
#include "world.h"

INTERNAL Status rebuild_index(Call *call, World *w);

/* Gets `query` ready. Every call that searches a world starts with this. */
ALWAYS_INLINE Status begin_query(Call *call, World *w, double mask, int mask_culprit) {
  Query *q = &call->query;
  q->world = w;
  q->masked = mask != NO_MASK;
  q->mask = ALL_LAYERS;
  if (q->masked) TRY(require_mask(call, mask, mask_culprit, &q->mask));
  return LIKELY(!index_needs_rebuild(w)) ? API_YES : rebuild_index(call, w);
}

/* Finds a list as api_world_items does. */
INTERNAL Status api_world_query(Call *call, World *w, const Shape *s, double mask);
INTERNAL Status api_world_any(Call *call, World *w, const Shape *s, double mask);
INTERNAL Status api_world_nearest(Call *call, World *w, const Shape *s, double mask);

INTERNAL Status api_world_raycast(Call *call, World *w, const Shape *cast, double mask);

/* Finds a list of ItemHit. */
INTERNAL Status api_world_raycast_all(Call *call, World *w, const Shape *cast, double mask);

/* Finds a list of uint64_t, each with two ids. It takes no filter function. */
INTERNAL Status api_world_pairs(Call *call, World *w, double mask_a, double mask_b);

#endif
