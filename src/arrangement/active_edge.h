/* An edge that the sweep line meets now, and the winding numbers on each side of it. */
#ifndef GEOM2D_ARRANGEMENT_ACTIVE_EDGE_H
#define GEOM2D_ARRANGEMENT_ACTIVE_EDGE_H

#include "chains.h"
#include "status.h"

/* One entry of the status. Edges that lie on one another share an entry. */
typedef struct {
  StatusItem item;
  const Vec *edge; /* that which reaches furthest */
  Winding weight;  /* of them all */
  Winding winding; /* above it */
  uint32_t edges;  /* how many it stands for */
  uint32_t corner; /* where the boundary came onto it, or NONE if that does not run along it */
  uint32_t index;  /* less than the count of chains, and no other active edge's at this time */
  bool inside;     /* above it */
  bool touches;    /* the active edge above, at whichever of their edges' ends comes first */
  bool is_queued;  /* a mark for tidying the queue of crossings */
} ActiveEdge;

INLINE ActiveEdge *active_above(const ActiveEdge *s) { return (ActiveEdge *)s->item.above; }
INLINE ActiveEdge *active_below(const ActiveEdge *s) { return (ActiveEdge *)s->item.below; }

/* Sets the winding above an active edge from that under it. Returns whether the edge is on
 * the boundary, having the region on just one side. */
INLINE bool active_update_winding(ActiveEdge *active, Winding under, Region region) {
  active->winding = winding_add(under, active->weight);
  active->inside = region_holds(region, active->winding);
  active->corner = NONE;
  active->touches = false;
  return active->inside != region_holds(region, under);
}

#endif
