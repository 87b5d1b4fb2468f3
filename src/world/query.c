#include "query.h"

#include "../base/sort.h"
#include "../shape/piece_search.h"
#include "../verb/intersects.h"

static void trace_shape(PieceSearch *trace, Query *q, const Shape *s) {
  if (s->kind == GEOM2D_SEGMENT || !shape_is_bounded(s)) {
    Piece piece = single_piece(s);
    piece_search_along(trace, query_tree(q), &piece, 0, q->mask);
  } else {
    piece_search_box(trace, query_tree(q), shape_bounds(s), q->mask);
  }
}

static ItemId next_intersecting(Query *q, PieceSearch *trace, const Shape *s) {
  ItemId id = piece_search_next(trace);
  while (id != NONE && !(mask_passes(q, id) && shapes_intersects(s, query_shape(q, id))))
    id = piece_search_next(trace);
  return id;
}

INTERNAL void world_query(Query *q, const Shape *s, List *orders) {
  PieceSearch trace;
  trace_shape(&trace, q, s);
  for (ItemId id; (id = next_intersecting(q, &trace, s)) != NONE;)
    LIST_PUSH(orders, uint64_t, item_order(q->world, id));
  list_sort_keys(orders);
  if (!q->ask && s->kind != GEOM2D_LINE) return;
  uint64_t *found = orders->items, previous = 0; /* the trace of a line can give an item twice */
  size_t kept = 0;
  for (size_t i = 0; i < orders->count; i++) {
    uint64_t order = found[i];
    if (order != previous && filter_passes(q, (ItemId)order)) found[kept++] = order;
    previous = order;
  }
  orders->count = kept;
}

INTERNAL ItemId world_any(Query *q, const Shape *s) {
  PieceSearch trace;
  trace_shape(&trace, q, s);
  ItemId id = next_intersecting(q, &trace, s);
  while (id != NONE && !filter_passes(q, id)) id = next_intersecting(q, &trace, s);
  return id;
}

static bool consider_nearest(Query *q, const Shape *s, ItemId id, ItemId *best,
                             ClosestPoints *nearest) {
  ClosestPoints gap = shapes_distance(s, query_shape(q, id));
  if (!takes_lead(q, id, gap.distance, *best, nearest->distance)) return false;
  *best = id;
  *nearest = gap;
  return true;
}

/* The box of a ray, a line or a long diagonal is near too much. So any item near its start sets a
 * bound, and then what lies that close along it is traced. */
INTERNAL ItemId world_nearest(Query *q, const Shape *s, ClosestPoints *nearest) {
  Piece piece = shape_piece(s, 0);
  bool traced =
      !shape_is_bounded(s) || (s->kind == GEOM2D_SEGMENT && outgrows_box(query_tree(q), &piece));
  PieceSearch trace;
  search_near(&trace.search, query_tree(q), traced ? box_at(s->points[0]) : shape_bounds(s),
              q->mask);
  ItemId best = NONE, id;
  *nearest = (ClosestPoints){.distance = HUGE_VAL};
  while ((!traced || best == NONE) && (id = next_masked(q, &trace.search)) != NONE)
    if (consider_nearest(q, s, id, &best, nearest)) search_limit(&trace.search, nearest->distance);
  if (!traced || best == NONE) return best;
  piece_search_along(&trace, query_tree(q), &piece, nearest->distance * (1 + 0x1p-30) + DBL_MIN,
                     q->mask);
  while ((id = piece_search_next(&trace)) != NONE)
    if (mask_passes(q, id)) consider_nearest(q, s, id, &best, nearest);
  return best;
}
