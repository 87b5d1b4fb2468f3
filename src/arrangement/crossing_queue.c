#include "crossing_queue.h"

#include "../base/heap.h"

#define CROSSING_EVENT_BEFORE(a, b) event_precedes(&(a).point, &(b).point)

HEAP(crossing_events, CrossingEvent, CROSSING_EVENT_BEFORE)

INTERNAL CrossingEvent crossings_pop(CrossingQueue *q) {
  return crossing_events_pop(q->events.items, q->events.count--);
}

/* Drops stale and repeated events. That leaves at most one for each active edge, so the queue never
 * outgrows the input. */
OUT_OF_LINE void crossings_drop_stale(CrossingQueue *q) {
  CrossingEvent *events = q->events.items;
  size_t kept = 0;
  for (size_t i = 0; i < q->events.count; i++) {
    CrossingEvent crossing = events[i];
    if (!crossing_is_current(&crossing) || crossing.lower->is_queued) continue;
    crossing.lower->is_queued = true;
    crossing_events_push(events, kept++, crossing);
  }
  q->events.count = kept;
  while (kept > 0) events[--kept].lower->is_queued = false;
}

static void crossings_push(CrossingQueue *q, ActiveEdge *lower) {
  enum { EVENTS_FOR_AN_EDGE = 3 }; /* so that most are stale, and dropping them pays */
  if (q->events.count > EVENTS_FOR_AN_EDGE * q->most_active) crossings_drop_stale(q);
  CrossingEvent crossing = {event_at_crossing(lower->edge, active_above(lower)->edge), lower};
  list_reserve(&q->events, 1);
  crossing_events_push(q->events.items, q->events.count++, crossing);
}

/* Neighbours meet if the edge that ends first does not end on its own side of the other. */
INTERNAL void crossings_test_edges(CrossingQueue *q, ActiveEdge *lower) {
  const Vec *edges[2] = {lower->edge, active_above(lower)->edge};
  Vec a = edges[0][1], b = edges[1][1];
  bool upper_first = vec_precedes(b, a);
  const Vec *longer = edges[!upper_first];
  int side = turn_sign(longer[0], longer[1], longer[0], edges[upper_first][1]);
  lower->touches = side == 0;
  if (side == (upper_first ? -1 : 1)) crossings_push(q, lower);
}
