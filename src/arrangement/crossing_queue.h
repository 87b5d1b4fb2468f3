/* The event queue for crossings: a heap of those that lie ahead of the sweep line. Only active
 * edges that are neighbours are tested, as two that cross are neighbours just before they do. */
#ifndef GEOM2D_ARRANGEMENT_CROSSING_QUEUE_H
#define GEOM2D_ARRANGEMENT_CROSSING_QUEUE_H

#include "active_edge.h"

/* `lower`, on the edge p, crosses the active edge above it, on q, at `point`. The event goes stale
 * if the two stop being neighbours before the sweep gets there, and is then skipped. */
typedef struct {
  EventPoint point;
  ActiveEdge *lower;
} CrossingEvent;

typedef struct {
  List events;        /* a heap of CrossingEvent */
  size_t most_active; /* the most that the status has held */
} CrossingQueue;

/* Whether an event's two edges are still neighbours in the status. */
INLINE bool crossing_is_current(const CrossingEvent *e) {
  return e->lower->edge == e->point.p && active_above(e->lower)->edge == e->point.q;
}

/* Whether the first crossing in the queue comes before an event point. */
INLINE bool crossings_precede(const CrossingQueue *q, const EventPoint *event) {
  return q->events.count && event_precedes(&((const CrossingEvent *)q->events.items)->point, event);
}

/* Whether the first crossing in the queue rounds to the same doubles as an event point. */
INLINE bool crossings_may_be_at(const CrossingQueue *q, const EventPoint *event) {
  return q->events.count &&
         vec_equal(((const CrossingEvent *)q->events.items)->point.at, event->at);
}

INTERNAL CrossingEvent crossings_pop(CrossingQueue *q);

/* crossings_test, for edges whose ranges of y overlap. */
INTERNAL void crossings_test_edges(CrossingQueue *q, ActiveEdge *lower);

/* Queues the crossing of an active edge with the one above it, or notes that they touch. */
INLINE void crossings_test(CrossingQueue *q, ActiveEdge *lower) {
  lower->touches = false;
  if (edge_top(lower->edge) >= edge_bottom(active_above(lower)->edge))
    crossings_test_edges(q, lower);
}

#endif
