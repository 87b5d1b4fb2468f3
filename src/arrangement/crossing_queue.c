#include "crossing_queue.h"

#include "../base/heap.h"

#define CROSSING_EVENT_BEFORE(a, b) site_precedes(&(a).site, &(b).site)

HEAP(crossing_events, CrossingEvent, CROSSING_EVENT_BEFORE)

INTERNAL CrossingEvent crossings_pop(CrossingQueue *q) {
  return crossing_events_pop(q->events.items, q->events.count--);
}

/* Leaves at most one event for each strand, so that the queue never outgrows the input. */
OUT_OF_LINE void crossings_drop_lapsed(CrossingQueue *q) {
  CrossingEvent *events = q->events.items;
  size_t kept = 0;
  for (size_t i = 0; i < q->events.count; i++) {
    CrossingEvent event = events[i];
    if (!crossing_is_due(&event) || event.lower->is_queued) continue;
    event.lower->is_queued = true;
    crossing_events_push(events, kept++, event);
  }
  q->events.count = kept;
  while (kept > 0) events[--kept].lower->is_queued = false;
}

static void crossings_push(CrossingQueue *q, Strand *lower) {
  if (q->events.count > 3 * q->strands) crossings_drop_lapsed(q);
  CrossingEvent event = {site_of_crossing(lower->edge, strand_above(lower)->edge), lower};
  list_reserve(&q->events, 1);
  crossing_events_push(q->events.items, q->events.count++, event);
}

/* Neighbours meet if the edge that ends first does not end on its own side of the other. */
INTERNAL void crossings_test_edges(CrossingQueue *q, Strand *lower) {
  const Vec *edges[2] = {lower->edge, strand_above(lower)->edge};
  Vec a = edges[0][1], b = edges[1][1];
  bool upper_first = vec_precedes(b, a);
  const Vec *longer = edges[!upper_first];
  int side = turn_sign(longer[0], longer[1], longer[0], edges[upper_first][1]);
  lower->touches = side == 0;
  if (side == (upper_first ? -1 : 1)) crossings_push(q, lower);
}
