/* The state of a sweep, and its steps from one site to the next. arrangement.c sets it up. */
#ifndef GEOM2D_ARRANGEMENT_PLANE_SWEEP_H
#define GEOM2D_ARRANGEMENT_PLANE_SWEEP_H

#include "arrangement.h"
#include "crossing_queue.h"

/* A chain, as the sweep goes along it. */
typedef struct {
  const Vec *last;
  Strand *strand; /* that carries its edge, or NULL before its first point */
  Winding weight;
} Runner;

/* An edge that leaves a site: the next of a chain, or that of a strand that passes through. */
typedef struct {
  const Vec *edge;
  Runner *runner;
  Strand *strand;
} Departure;

typedef struct {
  const Chains *chains;
  Region region;
  Boundary *boundary; /* one of these two is NULL */
  Observer *observer;

  const Vec *points;
  const uint32_t *chain_of;   /* by point */
  const uint32_t *next, *end; /* the points that are still to come, in order */
  Runner *runners;            /* by chain */
  size_t reweighted;          /* how many of the reweightings are done */
  CrossingQueue crossings;

  SweepStatus status;
  Strand bottom, top; /* its sentinels */
  Vec limits[4];      /* their edges */
  Strand *strands, *freed;
  List departures, arms; /* of the site at hand */

  uint64_t crossings_left;
  /* Past the most corners, the boundary is only counted. Its lists then start over, so that the
   * indices which strands hold stay in bounds. */
  size_t most_corners, forgotten_corners;
} Sweeper;

/* Passes every site up to an x, unless it has to stop. */
INTERNAL Arranged sweeper_run(Sweeper *s, double last_x);

#endif
