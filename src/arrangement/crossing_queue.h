/* The queue of crossings that lie ahead of the sweep. Only active edges that are neighbours are
 * tested, as two that cross are neighbours just before they do. */
#ifndef GEOM2D_ARRANGEMENT_CROSSING_QUEUE_H
#define GEOM2D_ARRANGEMENT_CROSSING_QUEUE_H

#include "active_edge.h"

/* It lapses if its active edges part before the sweep gets there. */
typedef struct {
  EventPoint point;
  ActiveEdge *lower;
} CrossingEvent;

typedef struct {
  List events;        /* a heap of CrossingEvent */
  size_t most_active; /* the most that the status has held */
} CrossingQueue;

INLINE bool crossing_is_current(const CrossingEvent *e) {
  return e->lower->edge == e->point.p && active_above(e->lower)->edge == e->point.q;
}

/* Whether the first event comes before an event point. */
INLINE bool crossings_precede(const CrossingQueue *q, const EventPoint *event) {
  return q->events.count && event_precedes(&((const CrossingEvent *)q->events.items)->point, event);
}

/* Whether the first event may be at an event point. */
INLINE bool crossings_may_be_at(const CrossingQueue *q, const EventPoint *event) {
  return q->events.count &&
         vec_equal(((const CrossingEvent *)q->events.items)->point.at, event->at);
}

INTERNAL CrossingEvent crossings_pop(CrossingQueue *q);

INTERNAL void crossings_test_edges(CrossingQueue *q, ActiveEdge *lower);

/* Queues the crossing of an active edge with the one above it, or notes that they touch. */
INLINE void crossings_test(CrossingQueue *q, ActiveEdge *lower) {
  lower->touches = false;
  if (edge_top(lower->edge) >= edge_bottom(active_above(lower)->edge))
    crossings_test_edges(q, lower);
}

#endif
