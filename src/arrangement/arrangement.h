/* The arrangement of some chains, with winding numbers: Bentley and Ottmann's sweep, in exact
 * arithmetic. It takes time (n + k) log n for n edges that meet in k places, and is never stored:
 * it leaves only the boundary of the region that a rule selects. */
#ifndef GEOM2D_ARRANGEMENT_ARRANGEMENT_H
#define GEOM2D_ARRANGEMENT_ARRANGEMENT_H

#include "active_edge.h"
#include "boundary.h"

/* Is shown every site twice, with the strands that pass below and above it: first with those that
 * arrive between the two, and then with those that leave. The outermost strands are sentinels. */
typedef struct Observer {
  void (*see)(struct Observer *observer, const Site *site, const Strand *below, const Strand *above,
              bool leaving);
  bool has_seen_enough; /* setting this ends the sweep */
} Observer;

typedef enum { ARRANGED, TOO_MANY_CORNERS, TOO_MANY_CROSSINGS, SEEN_ENOUGH } Arranged;

#define ANY_CROSSINGS UINT64_MAX

/* Fills an open boundary from its chains, and traces it. It gives up after `most_crossings`, or if
 * the boundary would have more than MAX_COUNT corners, which it learns without storing them. */
INTERNAL Arranged arrange(Boundary *boundary, Region region, uint64_t most_crossings);

/* Sweeps chains for an observer alone. */
INTERNAL void arrange_for(Observer *observer, const Chains *chains, Region region);

#endif
