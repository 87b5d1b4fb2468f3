/* The corners of the boundary at one event point. */
#ifndef GEOM2D_ARRANGEMENT_BOUNDARY_CORNERS_H
#define GEOM2D_ARRANGEMENT_BOUNDARY_CORNERS_H

#include "active_edge.h"
#include "boundary.h"

/* A piece of the boundary that ends or starts at an event point. */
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

/* Makes the corners for an even number of arms: those that arrive and then those that leave, each
 * from the bottom up. Where the boundary only goes straight on, it makes none. `below` is the
 * active edge that passes below the event point. */
INTERNAL void boundary_add_corners(Boundary *b, const EventPoint *event, IncidentEdge *incidents,
                                   size_t arriving, size_t count, const ActiveEdge *below);

#endif
