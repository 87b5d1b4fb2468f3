#include "cast.h"

#include "../core/base/sort.h"

static int item_hit_order(const void *a, const void *b) {
  const ItemHit *p = a, *q = b;
  return p->collision.t != q->collision.t ? compare(p->collision.t, q->collision.t)
                                          : compare(p->serial, q->serial);
}

INTERNAL void world_raycast_all(Query *q, const Piece *cast, List *hits) {
  Search search;
  search_along(&search, q, cast);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;) {
    Hit hit;
    if (!shape_raycast(cast, query_shape(q, id), &hit) || !filter_passes(q, id)) continue;
    LIST_PUSH(hits, ItemHit, (ItemHit){hit_collision(&hit, cast), id, q->world->items[id].serial});
  }
  list_sort(hits, item_hit_order);
}
