/* The arrangement of some chains, with winding numbers: Bentley and Ottmann's sweep, in exact
 * arithmetic. It takes time (n + k) log n for n edges that meet in k places, and is never stored:
 * it leaves only the boundary of the region that a rule selects. */
#ifndef GEOM2D_ARRANGEMENT_ARRANGEMENT_H
#define GEOM2D_ARRANGEMENT_ARRANGEMENT_H

#include "active_edge.h"
#include "boundary.h"

/* Is shown every event point twice, with the active edges that pass below and above it: first with
 * those that arrive between the two, and then with those that leave. The outermost active edges are
 * sentinels. */
typedef struct SweepVisitor {
  void (*visit)(struct SweepVisitor *visitor, const EventPoint *event, const ActiveEdge *below,
                const ActiveEdge *above, bool leaving);
  bool is_done; /* setting this ends the sweep */
} SweepVisitor;

typedef enum { ARRANGED, TOO_MANY_CORNERS, TOO_MANY_CROSSINGS, STOPPED_BY_VISITOR } SweepOutcome;

#define ANY_CROSSINGS UINT64_MAX

/* Fills an open boundary from its chains, and traces it. It gives up after `most_crossings`, or if
 * the boundary would have more than MAX_COUNT corners, which it learns without storing them. */
INTERNAL SweepOutcome arrange(Boundary *boundary, Region region, uint64_t most_crossings);

/* Sweeps chains for a visitor alone. */
INTERNAL void arrangement_visit(SweepVisitor *visitor, const Chains *chains, Region region);

#endif
