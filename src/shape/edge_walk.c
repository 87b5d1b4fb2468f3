#include "edge_walk.h"

#include "../base/sort.h"

/* Remembers whether one point is inside a shape. A chain of segments is then located only once. */
typedef struct {
  const Shape *shape;
  Vec at;
  bool inside;
} Tracker;

INLINE Tracker tracker_of(const Shape *shape) { return (Tracker){shape, {NAN, NAN}, false}; }

typedef struct {
  ExactPoint point;
  int heading, shape;
  Standing change;
} WalkEvent;

/* The segment must not be a point. */
static void edge_walk_open(EdgeWalk *walk, Piece segment, Scratch *scratch) {
  walk->segment = segment;
  list_open(&walk->events, scratch, sizeof(WalkEvent));
  walk->passed = 0;
  walk->to = NULL;
  walk->in[0] = walk->in[1] = (Standing){false, 0, 0};
  exact_point_at_vertex(&walk->start, segment.a);
  exact_point_at_vertex(&walk->end, segment.b);
}

INLINE void edge_walk_close(EdgeWalk *walk) { list_close(&walk->events); }

static ExactPoint *edge_walk_event(EdgeWalk *walk, int shape, Standing change) {
  WalkEvent *event = list_add(&walk->events);
  event->heading = span_heading(piece_span(walk->segment));
  event->shape = shape;
  event->change = change;
  return &event->point;
}

INLINE bool crosses_when_nudged(Sides s, Piece segment, Piece edge) {
  int of_edge = -perturbed_side(piece_span(segment)), of_segment = perturbed_side(piece_span(edge));
  return (s.q_start ? s.q_start : of_edge) != (s.q_end ? s.q_end : of_edge) &&
         (s.p_start ? s.p_start : of_segment) != (s.p_end ? s.p_end : of_segment);
}

/* Takes in a shape as number 0 or 1. `own` is the segment's index in it, or 0. Without `sides`,
 * only the pieces that cover the segment count. */
static void edge_walk_add(EdgeWalk *walk, int number, Tracker *tracker, uint32_t own, bool sides) {
  Piece segment = walk->segment;
  sides &= shape_is_filled(tracker->shape);
  if (sides) {
    if (!vec_equal(tracker->at, segment.a))
      tracker->inside = shape_encloses(tracker->shape, segment.a);
    tracker->at = segment.b;
    walk->in[number].inside = tracker->inside;
  }
  Scan scan;
  scan_piece(&scan, tracker->shape, &segment, 0);
  for (Piece edge; scan_next(&scan, &edge);) {
    Sides s = pieces_sides(segment, edge);
    if (!sides_meet(s, segment, edge)) continue;
    if (sides_collinear(s)) {
      Piece shared = pieces_overlap(segment, edge);
      int earlier = scan.index < own;
      if (piece_is_point(shared)) continue;
      exact_point_at_vertex(edge_walk_event(walk, number, (Standing){false, 1, earlier}), shared.a);
      exact_point_at_vertex(edge_walk_event(walk, number, (Standing){false, -1, -earlier}),
                            shared.b);
    } else if (sides && crosses_when_nudged(s, segment, edge)) {
      exact_point_of_pieces(edge_walk_event(walk, number, (Standing){true, 0, 0}), s, segment,
                            edge);
      tracker->inside = !tracker->inside;
    }
  }
}

static int walk_event_order(const void *a, const void *b) {
  const WalkEvent *first = a, *second = b;
  return exact_points_compare(&first->point, &second->point) * first->heading;
}

/* Steps to the next stretch, which has some length. */
static bool edge_walk_next(EdgeWalk *walk) {
  if (!walk->to) list_sort(&walk->events, walk_event_order);
  walk->from = walk->to ? walk->to : &walk->start;
  if (exact_points_compare(walk->from, &walk->end) == 0) return false;
  for (const WalkEvent *events = walk->events.items; walk->passed < walk->events.count;
       walk->passed++) {
    const WalkEvent *event = &events[walk->passed];
    walk->to = &event->point;
    if (walk->to != walk->from && exact_points_compare(walk->from, walk->to) != 0) return true;
    Standing *standing = &walk->in[event->shape];
    standing->inside ^= event->change.inside;
    standing->covers += event->change.covers;
    standing->earlier += event->change.earlier;
  }
  walk->to = &walk->end;
  return true;
}

static bool survey_piece(Survey *survey, Tracker trackers[2], uint32_t index, Scratch *scratch) {
  Piece piece = shape_piece(trackers[1].shape, index);
  if (piece_is_point(piece)) return false;
  EdgeWalk walk;
  edge_walk_open(&walk, piece, scratch);
  if (survey->other) edge_walk_add(&walk, 0, &trackers[0], 0, true);
  if (survey->own != NOT_OWN)
    edge_walk_add(&walk, 1, &trackers[1], index, survey->own == OWN_SIDES);
  bool found = false;
  while (!found && edge_walk_next(&walk)) found = survey->finds(&walk, survey);
  edge_walk_close(&walk);
  return found;
}

INTERNAL bool survey_outline(const Shape *shape, Survey *survey, Scratch *scratch) {
  Tracker trackers[2] = {tracker_of(survey->other), tracker_of(shape)};
  bool found = false;
  if (box_covers(survey->within, shape_bounds(shape))) {
    for (uint32_t i = 0; i < shape_pieces(shape) && !found; i++)
      found = survey_piece(survey, trackers, i, scratch);
    return found;
  }
  List near;
  list_open(&near, scratch, sizeof(uint64_t));
  Scan scan;
  scan_box(&scan, shape, survey->within);
  for (Piece piece; scan_next(&scan, &piece);) LIST_PUSH(&near, uint64_t, scan.index);
  list_sort_keys(&near);
  for (size_t i = 0; i < near.count && !found; i++)
    found = survey_piece(survey, trackers, (uint32_t)((uint64_t *)near.items)[i], scratch);
  list_close(&near);
  return found;
}

INTERNAL bool is_border(const EdgeWalk *walk, Survey *survey) {
  (void)survey;
  return walk->in[1].covers & 1;
}
