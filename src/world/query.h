/* Asking a world about a shape. The tree only narrows the field: every answer comes from the verb.
 */
#ifndef GEOM2D_WORLD_QUERY_H
#define GEOM2D_WORLD_QUERY_H

#include "../core/verb/raycast.h"
#include "world.h"

/* What a filter function says of an item, or of a contact with it. */
typedef enum { IGNORE, SLIDE, STOP, BOUNCE, PASS_THROUGH } Response;

typedef struct Query {
  World *world;
  Scratch scratch;
  bool masked;
  uint32_t mask; /* ALL_LAYERS if not masked */
  /* The filter function, if any. It may query the world, and may jump out after scratch_clear. */
  Response (*ask)(struct Query *query, uint32_t slot, const Impact *contact);
} Query;

INLINE const Tree *query_tree(Query *q) { return world_tree(q->world, &q->scratch); }
INLINE const Shape *query_shape(const Query *q, uint32_t slot) { return &q->world->shapes[slot]; }
INLINE bool mask_passes(const Query *q, uint32_t slot) {
  return !q->masked || query_shape(q, slot)->tag & q->mask;
}
INLINE bool filter_passes(Query *q, uint32_t slot) {
  return !q->ask || q->ask(q, slot, NULL) != IGNORE;
}

INLINE uint32_t next_masked(const Query *q, Search *search) {
  uint32_t slot = search_next(search);
  while (slot != NONE && !mask_passes(q, slot)) slot = search_next(search);
  return slot;
}

static void trace_shape(Trace *trace, Query *q, const Shape *s) {
  if (s->kind == SEGMENT || !shape_is_bounded(s)) {
    Piece piece = single_piece(s);
    trace_piece(trace, query_tree(q), &piece, 0, q->mask);
  } else {
    trace_box(trace, query_tree(q), shape_bounds(s), q->mask);
  }
}

static uint32_t next_intersecting(Query *q, Trace *trace, const Shape *s) {
  uint32_t slot = trace_next(trace);
  while (slot != NONE && !(mask_passes(q, slot) && shapes_intersects(s, query_shape(q, slot))))
    slot = trace_next(trace);
  return slot;
}

/* Fills a list of uint64_t with slots, in order. */
static void world_query(Query *q, const Shape *s, List *slots) {
  Trace trace;
  trace_shape(&trace, q, s);
  for (uint32_t slot; (slot = next_intersecting(q, &trace, s)) != NONE;)
    LIST_PUSH(slots, uint64_t, slot);
  list_sort_keys(slots);
  uint64_t *found = slots->items, previous = NONE;
  size_t kept = 0;
  for (size_t i = 0; i < slots->count; i++) {
    uint64_t slot = found[i];
    if (slot != previous && filter_passes(q, (uint32_t)slot)) found[kept++] = slot;
    previous = slot;
  }
  slots->count = kept;
}

static uint32_t world_any(Query *q, const Shape *s) {
  Trace trace;
  trace_shape(&trace, q, s);
  uint32_t slot = next_intersecting(q, &trace, s);
  while (slot != NONE && !filter_passes(q, slot)) slot = next_intersecting(q, &trace, s);
  return slot;
}

/* Whether a slot at some t or distance takes the lead from the best so far. */
INLINE bool takes_lead(Query *q, uint32_t slot, double value, uint32_t best, double best_value) {
  return (value < best_value || (value == best_value && slot < best)) && filter_passes(q, slot);
}

INLINE bool consider_nearest(Query *q, const Shape *s, uint32_t slot, uint32_t *best,
                             ClosestPoints *nearest) {
  ClosestPoints gap = shapes_distance(s, query_shape(q, slot));
  if (!takes_lead(q, slot, gap.distance, *best, nearest->distance)) return false;
  *best = slot;
  *nearest = gap;
  return true;
}

/* The box of a ray, a line or a long diagonal is near too much. So any item near its start sets a
 * bound, and then what lies that close along it is traced. */
static uint32_t world_nearest(Query *q, const Shape *s, ClosestPoints *nearest) {
  Piece piece = shape_piece(s, 0);
  bool traced = !shape_is_bounded(s) || (s->kind == SEGMENT && outgrows_box(query_tree(q), &piece));
  Trace trace;
  search_near(&trace.search, query_tree(q), traced ? box_at(s->points[0]) : shape_bounds(s),
              q->mask);
  uint32_t best = NONE, slot;
  *nearest = (ClosestPoints){.distance = HUGE_VAL};
  while ((!traced || best == NONE) && (slot = next_masked(q, &trace.search)) != NONE)
    if (consider_nearest(q, s, slot, &best, nearest))
      search_limit(&trace.search, nearest->distance);
  if (!traced || best == NONE) return best;
  trace_piece(&trace, query_tree(q), &piece, nearest->distance * (1 + 0x1p-30) + DBL_MIN, q->mask);
  while ((slot = trace_next(&trace)) != NONE)
    if (mask_passes(q, slot)) consider_nearest(q, s, slot, &best, nearest);
  return best;
}

ALWAYS_INLINE void search_along(Search *search, Query *q, const Piece *cast) {
  search_cast(search, query_tree(q), box_at(cast->a), piece_span(*cast), cast_end(*cast), q->mask);
}

ALWAYS_INLINE uint32_t world_raycast(Query *q, const Piece *cast, Collision *collision) {
  Search search;
  search_along(&search, q, cast);
  uint32_t best = NONE;
  Hit hits[2], *first = hits, *trial = hits + 1;
  first->t = cast_end(*cast);
  for (uint32_t slot; (slot = next_masked(q, &search)) != NONE;) {
    if (!shape_raycast(cast, query_shape(q, slot), trial) ||
        !takes_lead(q, slot, trial->t, best, first->t))
      continue;
    Hit *beaten = first;
    first = trial;
    trial = beaten;
    best = slot;
    search_limit(&search, first->t);
  }
  if (best != NONE) *collision = hit_collision(first, cast);
  return best;
}

/* Something that a cast or a mover ran into. */
typedef struct {
  Collision collision;
  uint32_t slot;
} ItemHit;

static int item_hit_order(const void *a, const void *b) {
  const ItemHit *p = a, *q = b;
  return p->collision.t != q->collision.t ? compare(p->collision.t, q->collision.t)
                                          : compare(p->slot, q->slot);
}

/* Fills a list of ItemHit. */
static void world_raycast_all(Query *q, const Piece *cast, List *hits) {
  Search search;
  search_along(&search, q, cast);
  for (uint32_t slot; (slot = next_masked(q, &search)) != NONE;) {
    Hit hit;
    if (!shape_raycast(cast, query_shape(q, slot), &hit) || !filter_passes(q, slot)) continue;
    LIST_PUSH(hits, ItemHit, (ItemHit){hit_collision(&hit, cast), slot});
  }
  list_sort(hits, item_hit_order);
}

static uint32_t world_sweep(Query *q, const Shape *mover, Vec move, Collision *first) {
  Search search;
  search_cast(&search, query_tree(q), shape_bounds(mover), span_of(move), 1, q->mask);
  uint32_t best = NONE;
  first->t = HUGE_VAL;
  for (uint32_t slot; (slot = next_masked(q, &search)) != NONE;) {
    Collision c;
    if (!shapes_sweep(mover, move, query_shape(q, slot), &q->scratch, &c) ||
        !takes_lead(q, slot, c.t, best, first->t))
      continue;
    best = slot;
    *first = c;
    search_limit(&search, c.t);
  }
  return best;
}

#endif
