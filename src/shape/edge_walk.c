#include "edge_walk.h"

#include "../base/sort.h"

typedef struct {
  ExactPoint point;
  int heading, shape;
  SubsegmentLocation change;
} WalkEvent;

/* The segment must not be a point. */
static void edge_walk_open(EdgeWalk *walk, Piece segment, Scratch *scratch) {
  walk->segment = segment;
  list_open(&walk->events, scratch, sizeof(WalkEvent));
  walk->passed = 0;
  walk->to = NULL;
  walk->in[0] = walk->in[1] = (SubsegmentLocation){false, 0, 0};
  exact_point_at_vertex(&walk->start, segment.a);
  exact_point_at_vertex(&walk->end, segment.b);
}

INLINE void edge_walk_close(EdgeWalk *walk) { list_close(&walk->events); }

static ExactPoint *edge_walk_event(EdgeWalk *walk, int shape, SubsegmentLocation change) {
  WalkEvent *event = list_add(&walk->events);
  event->heading = span_heading(piece_span(walk->segment));
  event->shape = shape;
  event->change = change;
  return &event->point;
}

/* Whether a segment crosses an edge when it is shifted by locate.h's perturbation, which breaks
 * every tie. */
INLINE bool crosses_when_perturbed(Sides s, Piece segment, Piece edge) {
  int of_edge = -perturbed_side(piece_span(segment)), of_segment = perturbed_side(piece_span(edge));
  return (s.q_start ? s.q_start : of_edge) != (s.q_end ? s.q_end : of_edge) &&
         (s.p_start ? s.p_start : of_segment) != (s.p_end ? s.p_end : of_segment);
}

/* Takes in a shape as number 0 or 1. `own` is the segment's index in it, or 0. Without `sides`,
 * only the pieces that cover the segment count. */
static void edge_walk_add(EdgeWalk *walk, OutlineQuery *query, int number, LocationCache *cache,
                          uint32_t own, bool sides) {
  Piece segment = walk->segment;
  sides &= shape_is_filled(cache->shape);
  if (sides) {
    if (!vec_equal(cache->at, segment.a)) cache->inside = shape_encloses(cache->shape, segment.a);
    cache->at = segment.b;
    walk->in[number].inside = cache->inside;
  }
  Scan scan;
  scan_piece(&scan, cache->shape, &segment, 0);
  for (Piece edge; scan_next(&scan, &edge);) {
    bool is_same = (vec_equal(edge.a, segment.a) && vec_equal(edge.b, segment.b)) ||
                   (vec_equal(edge.a, segment.b) && vec_equal(edge.b, segment.a));
    Sides s = is_same ? (Sides){0} : pieces_sides(segment, edge);
    if (!sides_meet(s, segment, edge)) continue;
    if (query->meets) query->meets(query, number, scan.index, walk);
    if (sides_collinear(s)) {
      Piece shared = pieces_overlap(segment, edge);
      int earlier = scan.index < own;
      if (piece_is_point(shared)) continue;
      exact_point_at_vertex(edge_walk_event(walk, number, (SubsegmentLocation){false, 1, earlier}),
                            shared.a);
      exact_point_at_vertex(
          edge_walk_event(walk, number, (SubsegmentLocation){false, -1, -earlier}), shared.b);
    } else if (sides && crosses_when_perturbed(s, segment, edge)) {
      exact_point_of_pieces(edge_walk_event(walk, number, (SubsegmentLocation){true, 0, 0}), s,
                            segment, edge);
      cache->inside = !cache->inside;
    }
  }
}

static int walk_event_order(const void *a, const void *b) {
  const WalkEvent *first = a, *second = b;
  return exact_points_compare(&first->point, &second->point) * first->heading;
}

/* Steps to the next subsegment, which has some length. */
static bool edge_walk_next(EdgeWalk *walk) {
  if (!walk->to) list_sort(&walk->events, walk_event_order);
  walk->from = walk->to ? walk->to : &walk->start;
  if (exact_points_compare(walk->from, &walk->end) == 0) return false;
  for (const WalkEvent *events = walk->events.items; walk->passed < walk->events.count;
       walk->passed++) {
    const WalkEvent *event = &events[walk->passed];
    walk->to = &event->point;
    if (walk->to != walk->from && exact_points_compare(walk->from, walk->to) != 0) return true;
    SubsegmentLocation *location = &walk->in[event->shape];
    location->inside ^= event->change.inside;
    location->covers += event->change.covers;
    location->earlier += event->change.earlier;
  }
  walk->to = &walk->end;
  return true;
}

INTERNAL bool walk_piece(OutlineQuery *query, LocationCache caches[2], uint32_t index,
                         Scratch *scratch) {
  if (query->skips && query->skips(query, index)) return false;
  Piece piece = shape_piece(caches[1].shape, index);
  if (piece_is_point(piece)) return false;
  EdgeWalk walk;
  edge_walk_open(&walk, piece, scratch);
  if (query->other) edge_walk_add(&walk, query, 0, &caches[0], 0, true);
  if (query->own != NOT_OWN)
    edge_walk_add(&walk, query, 1, &caches[1], index, query->own == OWN_SIDES);
  bool found = false;
  while (!found && edge_walk_next(&walk)) found = query->finds(&walk, query);
  edge_walk_close(&walk);
  return found;
}

INTERNAL bool walk_outline(const Shape *shape, OutlineQuery *query, Scratch *scratch) {
  LocationCache caches[2] = {location_cache_of(query->other), location_cache_of(shape)};
  bool found = false;
  if (box_covers(query->within, shape_bounds(shape))) {
    for (uint32_t i = 0; i < shape_pieces(shape) && !found; i++)
      found = walk_piece(query, caches, i, scratch);
    return found;
  }
  List near;
  list_open(&near, scratch, sizeof(uint64_t));
  list_pieces_near(&near, shape, query->within);
  for (size_t i = 0; i < near.count && !found; i++)
    found = walk_piece(query, caches, (uint32_t)((uint64_t *)near.items)[i], scratch);
  list_close(&near);
  return found;
}

INTERNAL bool is_border(const EdgeWalk *walk, OutlineQuery *query) {
  (void)query;
  return walk->in[1].covers & 1;
}
