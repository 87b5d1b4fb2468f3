/* The queue of crossings that lie ahead of the sweep. Only strands that are neighbours are tested,
 * as two that cross are neighbours just before they do. */
#ifndef GEOM2D_ARRANGEMENT_CROSSING_QUEUE_H
#define GEOM2D_ARRANGEMENT_CROSSING_QUEUE_H

#include "active_edge.h"

/* It lapses if its strands part before the sweep gets there. */
typedef struct {
  Site site;
  Strand *lower;
} CrossingEvent;

typedef struct {
  List events;    /* a heap of CrossingEvent */
  size_t strands; /* the most that the status has held */
} CrossingQueue;

INLINE bool crossing_is_due(const CrossingEvent *e) {
  return e->lower->edge == e->site.p && strand_above(e->lower)->edge == e->site.q;
}

/* Whether the first event comes before a site. */
INLINE bool crossings_precede(const CrossingQueue *q, const Site *site) {
  return q->events.count && site_precedes(&((const CrossingEvent *)q->events.items)->site, site);
}

/* Whether the first event may be at a site. */
INLINE bool crossings_may_be_at(const CrossingQueue *q, const Site *site) {
  return q->events.count && vec_equal(((const CrossingEvent *)q->events.items)->site.at, site->at);
}

INTERNAL CrossingEvent crossings_pop(CrossingQueue *q);

INTERNAL void crossings_test_edges(CrossingQueue *q, Strand *lower);

/* Queues the crossing of a strand with the one above it, or notes that they touch. */
INLINE void crossings_test(CrossingQueue *q, Strand *lower) {
  lower->touches = false;
  if (edge_top(lower->edge) >= edge_bottom(strand_above(lower)->edge))
    crossings_test_edges(q, lower);
}

#endif
