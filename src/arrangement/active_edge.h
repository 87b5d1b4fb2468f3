/* An edge that the sweep line meets now, and the winding numbers on each side of it. */
#ifndef GEOM2D_ARRANGEMENT_ACTIVE_EDGE_H
#define GEOM2D_ARRANGEMENT_ACTIVE_EDGE_H

#include "chains.h"
#include "status.h"

/* A rule that selects points by their winding numbers. An operand covers a point if its winding
 * number, ANDed with `mask`, is positive: ODD_MASK gives the even-odd rule, and NONZERO_MASK, which
 * clears the sign bit, the non-zero rule. The point is in the region if bit (covered by operand 0)
 * + 2 * (covered by operand 1) of `truth_table` is set. Bit 0 is always clear. */
typedef struct {
  int32_t mask;
  unsigned truth_table;
} Region;

enum { ODD_MASK = 1, POSITIVE_MASK = -1, NONZERO_MASK = INT32_MAX };
enum { IN_FIRST_ONLY = 2, IN_SECOND_ONLY = 4, IN_BOTH = 8 };

#define ODD_REGION ((Region){ODD_MASK, IN_FIRST_ONLY})
#define POSITIVE_REGION ((Region){POSITIVE_MASK, IN_FIRST_ONLY})

/* One entry of the status. Edges that lie on one another share an entry. */
typedef struct {
  StatusItem item;
  const Vec *edge; /* that which reaches furthest */
  Winding weight;  /* of them all */
  Winding winding; /* above it */
  uint32_t corner; /* where the boundary came onto it, or NONE if that does not run along it */
  uint32_t index;  /* less than the count of chains, and no other active edge's at this time */
  bool inside;     /* above it */
  bool touches;    /* the active edge above, at whichever of their edges' ends comes first */
  bool is_queued;  /* a mark for tidying the queue of crossings */
} ActiveEdge;

INLINE ActiveEdge *active_above(const ActiveEdge *s) { return (ActiveEdge *)s->item.above; }
INLINE ActiveEdge *active_below(const ActiveEdge *s) { return (ActiveEdge *)s->item.below; }

/* Sets the winding above an active edge from that of the one below. Returns whether the edge is on
 * the boundary, having the region on just one side. */
INLINE bool active_update_winding(ActiveEdge *active, Region region) {
  const ActiveEdge *below = active_below(active);
  Winding w = active->winding = winding_add(below->winding, active->weight);
  unsigned covers = ((w.of[0] & region.mask) > 0) + 2u * ((w.of[1] & region.mask) > 0);
  active->inside = region.truth_table >> covers & 1;
  active->corner = NONE;
  active->touches = false;
  return active->inside != below->inside;
}

#endif
