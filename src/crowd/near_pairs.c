#include "../base/sort.h"
#include "../world/index.h"
#include "crowd.h"

INLINE double horizon(const Unit *u) { return 2 * greater(u->radius, u->limit); }

INTERNAL void crowd_find_pairs(Crowd *crowd) {
  const World *w = crowd->query->world;
  uint32_t layers = 0;
  for (uint32_t i = 0; i < crowd->count; i++)
    layers |= item_footprint(&w->items[crowd->units[i].id]).layers;
  List found;
  list_open(&found, &crowd->query->scratch, sizeof(uint64_t));
  crowd->pairs.count = 0;
  for (uint32_t i = 0; i < crowd->count; i++) {
    Unit *a = &crowd->units[i];
    double own = horizon(a), slack = rounding_at(vec_max_norm(a->position) + own);
    Search search;
    search_box(&search, query_tree(crowd->query),
               box_grown(box_at(a->position), a->radius + own + 2 * slack), layers);
    found.count = 0;
    for (ItemId id; (id = search_next(&search)) != NONE;) {
      uint32_t j = roster_place(&crowd->roster, id);
      if (j == NONE) continue;
      Unit *b = &crowd->units[j];
      if (horizon(b) > own || (horizon(b) == own && j <= i)) continue;
      double gap = length_of(vec_sub(b->position, a->position)) - a->radius - b->radius;
      if (gap >= greater(2 * greater(a->radius, b->radius), a->limit + b->limit + slack)) continue;
      a->is_paired = b->is_paired = true;
      a->has_company |= gap < 2 * a->radius;
      b->has_company |= gap < 2 * b->radius;
      LIST_PUSH(&found, uint64_t, (uint64_t)j << 32);
    }
    list_sort_ranks(&found);
    for (size_t k = 0; k < found.count; k++)
      LIST_PUSH(&crowd->pairs, NearPair,
                (NearPair){i, (uint32_t)(((uint64_t *)found.items)[k] >> 32)});
  }
  list_close(&found);
}
