/* The state of a plane sweep, and its loop over the events. arrangement.h describes the algorithm,
 * and arrangement.c sets this state up.
 *
 * Events come from three queues: the input's vertices and its cuts, which are sorted beforehand,
 * and the crossings, which are found on the way (crossing_queue.h). */
#ifndef GEOM2D_ARRANGEMENT_PLANE_SWEEP_H
#define GEOM2D_ARRANGEMENT_PLANE_SWEEP_H

#include "arrangement.h"
#include "crossing_queue.h"

/* How far the sweep has got along one chain. */
typedef struct {
  const Vec *last;
  ActiveEdge *active; /* that carries its edge, or NULL before its first point */
  Winding weight;
} ChainCursor;

/* An edge that leaves an event point: the next of a chain, or that of an active edge that
 * passes through. */
typedef struct {
  const Vec *edge;
  ChainCursor *cursor;
  ActiveEdge *active;
} OutgoingEdge;

typedef struct {
  EventPoint point;
  const ChainEnd *ends; /* two */
} CutEvent;

typedef struct {
  const Chains *chains;
  Region region;
  Boundary *boundary; /* one of these two is NULL */
  SweepVisitor *visitor;

  const Vec *points;
  const uint32_t *chain_of;       /* by point */
  uint32_t *first, *next, *end;   /* the points in order; from `next` on they are still to come */
  const CutEvent *cut, *cuts_end; /* likewise the cuts */
  ChainCursor *cursors;           /* by chain */
  CrossingQueue crossings;

  SweepStatus status;
  ActiveEdge bottom, top; /* its sentinels */
  Vec limits[4];          /* their edges */
  ActiveEdge *active_pool, *freed;
  List outgoing, incidents; /* of the event point at hand */

  SweepLimits left;
  /* Once the boundary has more than `most_corners`, its corners are discarded and only counted. Its
   * lists start again from 0, so that the indices which active edges hold stay in bounds. */
  size_t most_corners, discarded_corners;
} PlaneSweep;

/* Handles the events in order. Returns ARRANGED, or the reason why it stopped early. */
INTERNAL SweepOutcome plane_sweep_run(PlaneSweep *s);

#endif
