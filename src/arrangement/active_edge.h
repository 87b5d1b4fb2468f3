/* What the sweep line meets, and which side of it is in the region that is wanted. */
#ifndef GEOM2D_ARRANGEMENT_ACTIVE_EDGE_H
#define GEOM2D_ARRANGEMENT_ACTIVE_EDGE_H

#include "chains.h"
#include "status.h"

/* Which windings are in the region. An operand covers a point if its winding number, masked, is
 * positive. Bit (covers 0) + 2 * (covers 1) of `truth_table` decides, and bit 0 is clear. */
typedef struct {
  int32_t mask;
  unsigned truth_table;
} Region;

enum { ODD_MASK = 1, POSITIVE_MASK = -1, IN_FIRST_ONLY = 2, IN_SECOND_ONLY = 4, IN_BOTH = 8 };

#define ODD_REGION ((Region){ODD_MASK, IN_FIRST_ONLY})
#define POSITIVE_REGION ((Region){POSITIVE_MASK, IN_FIRST_ONLY})

/* What the sweep line meets at one height: an edge, or several that run together. */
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

/* Works out what is above an active edge from what is below. Returns whether it is on the boundary.
 */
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
