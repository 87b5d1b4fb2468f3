/* The arrangement of some chains, with winding numbers: Bentley and Ottmann's sweep, in exact
 * arithmetic. It takes time (n + k) log n for n edges that meet in k places, and is never stored:
 * it leaves only the boundary of the region that a rule selects. */
#ifndef GEOM2D_ARRANGEMENT_ARRANGEMENT_H
#define GEOM2D_ARRANGEMENT_ARRANGEMENT_H

#include "boundary.h"
#include "status.h"

/* Which windings are in the region. An operand covers a point if its winding number, masked, is
 * positive. Bit (covers 0) + 2 * (covers 1) of `truth` decides, and bit 0 is clear. */
typedef struct {
  int32_t mask;
  unsigned truth;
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
  uint32_t index;  /* less than the count of chains, and no other strand's at this time */
  bool inside;     /* above it */
  bool touches;    /* the strand above, at whichever of their edges' ends comes first */
  bool is_queued;  /* a mark for tidying the queue of crossings */
} Strand;

INLINE Strand *strand_above(const Strand *s) { return (Strand *)s->item.above; }
INLINE Strand *strand_below(const Strand *s) { return (Strand *)s->item.below; }

/* Is shown every site twice, with the strands that pass below and above it: first with those that
 * arrive between the two, and then with those that leave. The outermost strands are sentinels. */
typedef struct Observer {
  void (*see)(struct Observer *observer, const Site *site, const Strand *below, const Strand *above,
              bool leaving);
  bool has_seen_enough; /* setting this ends the sweep */
} Observer;

typedef enum { ARRANGED, TOO_MANY_CORNERS, TOO_MANY_CROSSINGS } Arranged;

#define ANY_CROSSINGS UINT64_MAX

/* Fills an open boundary from its chains, and traces it. It gives up after `most_crossings`, or if
 * the boundary would have more than MAX_COUNT corners, which it learns without storing them. */
INTERNAL Arranged arrange(Boundary *boundary, Region region, uint64_t most_crossings);

/* Sweeps chains for an observer alone. */
INTERNAL void arrange_for(Observer *observer, const Chains *chains, Region region);

#endif
