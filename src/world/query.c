#include "query.h"

#include "../base/sort.h"
#include "../shape/piece_search.h"
#include "../verb/intersects.h"

ALWAYS_INLINE void trace_shape(PieceSearch *trace, Query *q, const Shape *s) {
  if (s->kind == GEOM2D_SEGMENT || !shape_is_bounded(s)) {
    Piece piece = single_piece(s);
    piece_search_along(trace, query_tree(q), &piece, 0, q->mask);
  } else {
    piece_search_box(trace, query_tree(q), inlined_bounds(s), q->mask);
  }
}

static ItemId next_intersecting(Query *q, PieceSearch *trace, const Shape *s) {
  ItemId id = piece_search_next(trace);
  while (id != NONE && !(mask_passes(q, id) && shapes_intersects(s, query_shape(q, id))))
    id = piece_search_next(trace);
  return id;
}

/* What the index has for an item's box. Unlike the item's own, it is read with no branch on the
 * kind, and from a node that the search has just had in the cache. */
INLINE Box indexed_box(const Tree *tree, ItemId id) {
  uint32_t place = tree->item_places[id];
  Frame frame = node_frame(tree, place / FANOUT);
  return lane_bounds(&frame, &tree->nodes[place / FANOUT], place % FANOUT);
}

/* Far more than the relative error of a sum of two squared differences. */
#define SQUARE_ERROR_BOUND 0x1p-48

/* -1 if a box is certainly inside a circle of moderate radius, 1 if certainly apart, or else 0. */
INLINE int box_side_of_circle(Box box, Vec centre, double radius) {
  Vec low = vec_sub(box.min, centre), high = vec_sub(centre, box.max);
  Vec far = vec(lesser(low.x, high.x), lesser(low.y, high.y));
  Vec near = vec_sub(box_clamp(box, centre), centre);
  return (vec_dot(near, near) > radius * radius * (1 + SQUARE_ERROR_BOUND)) -
         (vec_dot(far, far) < radius * radius * (1 - SQUARE_ERROR_BOUND));
}

/* Most of the items in a large circle or rect are settled by their boxes. This drops the candidates
 * that are certainly apart, moves those that are certainly inside to the front, and counts them. */
static size_t settle_by_boxes(const Tree *tree, const Shape *s, List *candidates) {
  bool is_rect = s->kind == GEOM2D_RECT;
  if (!is_rect && !(s->kind == GEOM2D_CIRCLE && is_moderate(shape_radius(s)))) return 0;
  Box bounds = shape_bounds(s);
  double radius = shape_radius(s);
  uint64_t *ids = candidates->items;
  size_t inside = 0, kept = 0;
  for (size_t i = 0, count = candidates->count; i < count; i++) {
    uint64_t id = ids[i];
    Box box = indexed_box(tree, (ItemId)id);
    int side = is_rect ? -box_covers(bounds, box) : box_side_of_circle(box, s->points[0], radius);
    size_t at = side < 0 ? inside : kept;
    ids[kept] = ids[at];
    ids[at] = id;
    inside += side < 0;
    kept += side <= 0;
  }
  candidates->count = kept;
  return inside;
}

INLINE void prefetch_outline(const Shape *s) {
  if (kind_has_outline(s->kind)) outline_prefetch(s->outline);
}

/* In a large world each item and each outline is a cache miss. So this makes one pass for each
 * step, which lets those overlap. */
static void list_intersecting(Query *q, const Shape *s, List *orders) {
  enum { FEW_CANDIDATES = 4 };
  PieceSearch trace;
  trace_shape(&trace, q, s);
  for (ItemId id; (id = piece_search_next(&trace)) != NONE;) {
    PREFETCH(query_shape(q, id));
    LIST_PUSH(orders, uint64_t, id);
  }
  uint64_t *found = orders->items;
  size_t inside = 0, kept = 0;
  if (orders->count > FEW_CANDIDATES) {
    inside = settle_by_boxes(query_tree(q), s, orders);
    for (size_t i = inside; i < orders->count; i++)
      prefetch_outline(query_shape(q, (ItemId)found[i]));
  }
  for (size_t i = 0; i < orders->count; i++) {
    ItemId id = (ItemId)found[i];
    bool meets = mask_passes(q, id) && (i < inside || shapes_intersects(s, query_shape(q, id)));
    found[kept] = item_order(q->world, id);
    kept += meets;
  }
  orders->count = kept;
}

INTERNAL void world_query(Query *q, const Shape *s, List *orders) {
  ASSERT(orders->count == 0);
  list_intersecting(q, s, orders);
  if (orders->count > 1) list_sort_ranks(orders);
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

/* Far more than the relative error of a distance, so that an item that ties is still traced. */
#define DISTANCE_ERROR_BOUND 0x1p-30

/* The box of a ray, a line or a long diagonal is near too much. So any item near its start sets a
 * bound, and then what lies that close along it is traced. */
INTERNAL ItemId world_nearest(Query *q, const Shape *s, ClosestPoints *nearest) {
  Piece piece = shape_piece(s, 0);
  bool traced =
      !shape_is_bounded(s) || (s->kind == GEOM2D_SEGMENT && outgrows_box(query_tree(q), &piece));
  PieceSearch trace;
  search_near(&trace.search, query_tree(q), traced ? box_at(s->points[0]) : inlined_bounds(s),
              q->mask);
  ItemId best = NONE, id;
  *nearest = (ClosestPoints){.distance = HUGE_VAL};
  while ((!traced || best == NONE) && (id = next_masked(q, &trace.search)) != NONE)
    if (consider_nearest(q, s, id, &best, nearest)) search_limit(&trace.search, nearest->distance);
  if (!traced || best == NONE) return best;
  double margin = nearest->distance * (1 + DISTANCE_ERROR_BOUND) + DBL_MIN;
  piece_search_along(&trace, query_tree(q), &piece, margin, q->mask);
  while ((id = piece_search_next(&trace)) != NONE)
    if (mask_passes(q, id)) consider_nearest(q, s, id, &best, nearest);
  return best;
}
