/* Adds the boundary's corners at one event point, by pairing up the boundary edges that
 * meet there. */
#ifndef GEOM2D_ARRANGEMENT_BOUNDARY_CORNERS_H
#define GEOM2D_ARRANGEMENT_BOUNDARY_CORNERS_H

#include "active_edge.h"
#include "boundary.h"

/* An edge of the boundary that arrives at an event point from the left, or leaves it to
 * the right. */
typedef struct {
  const Vec *edge;
  ActiveEdge *active; /* if it starts there */
  uint32_t corner;    /* at its other end, if it ends there */
  bool inside;        /* above it */
} IncidentEdge;

INLINE IncidentEdge arriving_edge(const ActiveEdge *s) {
  return (IncidentEdge){s->edge, NULL, s->corner, s->inside};
}
INLINE IncidentEdge leaving_edge(ActiveEdge *s) {
  return (IncidentEdge){s->edge, s, NONE, s->inside};
}

/* Adds and links the corners for an even number of edges: `arriving` that arrive and then those
 * that leave, each from the bottom up. Where the boundary only goes straight on, it adds none.
 * `below` is the active edge that passes below the event point. */
INTERNAL void boundary_add_corners(Boundary *b, const EventPoint *event, IncidentEdge *incidents,
                                   size_t arriving, size_t count, const ActiveEdge *below);

#endif
