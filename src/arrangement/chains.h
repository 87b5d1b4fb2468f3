/* The input of a plane sweep: rings, cut into *monotone chains*. Along a chain, each point comes
 * after the one before it in the sweep's order, so the sweep line meets a chain at most once.
 *
 * When a small operand changes a large valid one, only the *strip* of x that the small one spans is
 * swept. A run of vertices that stays on one side of the strip is a *bypass*, and is copied to the
 * result as it is:
 *
 *                |  strip  |
 *           .----+---------+----.
 *          /     |  chain  |     '.
 *       bypass   |         |    bypass
 *          '.    |  chain  |     /
 *            '---+---------+----'
 */
#ifndef GEOM2D_ARRANGEMENT_CHAINS_H
#define GEOM2D_ARRANGEMENT_CHAINS_H

#include "../primitive/rings.h"
#include "event_point.h"
#include "winding.h"

/* The closed strip between two vertical lines. */
typedef struct {
  double left, right;
} Strip;

#define WHOLE_PLANE ((Strip){-HUGE_VAL, HUGE_VAL})

typedef struct {
  uint32_t first, last; /* of its points */
  Winding weight;
  uint32_t bypass[2]; /* that which joins its first and its last point, or NONE */
} Chain;

/* Some consecutive vertices of a ring, which keep out of the strip and so out of the sweep. */
typedef struct {
  const Vec *ring;
  uint32_t size;         /* of the ring */
  uint32_t first, count; /* they wrap round; with no chain joined to it, it is the whole ring */
} Bypass;

/* A crossing at which a chain's weight changes. That is how only a part of a segment is added,
 * without rounding its ends: see chains_add_part. */
typedef struct {
  Vec at, p[2], q[2]; /* as in an EventPoint */
  uint32_t chain;
  int32_t change; /* for the first operand */
} WeightChange;

INLINE EventPoint weight_change_point(const WeightChange *r) {
  return (EventPoint){r->at, r->p, r->q};
}

typedef struct {
  List points;         /* of Vec */
  List chains;         /* of Chain */
  List bypasses;       /* of Bypass */
  List weight_changes; /* of WeightChange; chains_finish puts them in the sweep's order */
  Strip strip;
} Chains;

INTERNAL void chains_open(Chains *c, Scratch *scratch, Strip strip);
INTERNAL void chains_close(Chains *c);

/* Makes room for some more edges, so that the lists are seldom copied as they grow. */
INLINE void chains_reserve(Chains *c, size_t edges) {
  list_reserve(&c->points, 2 * edges);
  list_reserve(&c->chains, edges / 2);
}

/* Adds a ring to operand 0 or 1. If it reaches out of the strip it must outlive the chains, and the
 * operand must be valid there (see overlay.h), with the other one absent. */
INTERNAL void chains_add_ring(Chains *c, const Vec *ring, uint32_t size, int operand);

INLINE void chains_add_rings(Chains *c, RingsView rings, int operand) {
  if (c->strip.left == -HUGE_VAL) chains_reserve(c, view_vertices(rings));
  for (uint32_t i = 0; i < rings.count; i++)
    chains_add_ring(c, view_ring(rings, i), view_size(rings, i), operand);
}

/* Adds an edge to operand 0, as many times over as `weight` says; backward if that is negative. */
INTERNAL void chains_add_edge(Chains *c, Vec from, Vec to, int32_t weight);

/* Adds to operand 0 the part of a segment between two event points on it. Where one is a crossing,
 * it must be inside the segment, and another segment must cross there. Otherwise it is that end. */
INTERNAL void chains_add_part(Chains *c, Span segment, const EventPoint *from,
                              const EventPoint *to);

/* Call after the last chains_add_part. */
INTERNAL void chains_finish(Chains *c);

#endif
