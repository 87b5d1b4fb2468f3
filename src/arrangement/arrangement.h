/* The arrangement of some edges, with winding numbers: Bentley and Ottmann's plane sweep, in exact
 * arithmetic. It takes time (n + k) log n for n edges that meet in k places.
 *
 * A vertical *sweep line* moves from left to right. It stops at each *event point*, which is a
 * vertex or a crossing (event_point.h). The edges that it meets are the *active edges*
 * (active_edge.h), kept from bottom to top in the *status* (status.h). Each knows the winding
 * numbers just above it. Here two squares overlap, and the active edges are a, b, c and d:
 *
 *                   :  0
 *       +-----------d-----+
 *       |           :  1  |
 *       |      +----c-----+------+
 *       |      |    :  2  |      |
 *       +------+----b-----+      |
 *              |    :  1         |
 *              +----a------------+
 *                   :  0
 *
 * The arrangement is never stored. The sweep leaves only the boundary of the region that a rule on
 * the winding numbers selects (boundary.h), or shows each event point to a visitor. */
#ifndef GEOM2D_ARRANGEMENT_ARRANGEMENT_H
#define GEOM2D_ARRANGEMENT_ARRANGEMENT_H

#include "active_edge.h"
#include "boundary.h"

/* `visit` is called twice for each event point, with the active edges that pass just below and
 * just above it. The first time, the status between those two holds the edges that arrive at the
 * point. The second time, with `leaving` set, it holds those that leave. `below` and `above` may
 * be sentinels. */
typedef struct SweepVisitor {
  void (*visit)(struct SweepVisitor *visitor, const EventPoint *event, const ActiveEdge *below,
                const ActiveEdge *above, bool leaving);
  bool is_done; /* setting this ends the sweep */
} SweepVisitor;

typedef enum {
  ARRANGED,
  TOO_MANY_CORNERS,
  TOO_MANY_CROSSINGS,
  NEEDS_MORE_EDGES, /* a sweep of only the near edges cannot give the answer, or not quickly */
  STOPPED_BY_VISITOR
} SweepOutcome;

/* How many crossings a sweep may meet, and how many of those may be *hidden*: off the boundary.
 * Each vertex that it passes, and each crossing on the boundary, allows HIDDEN_ALLOWANCE more. */
typedef struct {
  int64_t crossings, hidden_crossings;
} SweepLimits;

enum { HIDDEN_ALLOWANCE = 4 };

#define ANY_NUMBER (INT64_MAX / 4)
#define ANY_CROSSINGS ((SweepLimits){ANY_NUMBER, ANY_NUMBER})

INLINE SweepLimits most_crossings(int64_t most) { return (SweepLimits){most, ANY_NUMBER}; }

/* Sweeps an open boundary's chains, and fills it with the traced boundary of a region. It gives up
 * past the limits, or if the boundary would have more than MAX_COUNT corners, which it
 * learns without storing them. */
INTERNAL SweepOutcome arrange(Boundary *boundary, Region region, SweepLimits limits);

/* Sweeps chains for a visitor, and makes no boundary. */
INTERNAL void arrangement_visit(SweepVisitor *visitor, const Chains *chains, Region region);

#endif
