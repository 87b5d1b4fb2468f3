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
 *
 * The boundary that one sweep leaves can be the input of another, with nothing rounded. Where it
 * turns at a crossing, its two chains keep their whole edges, and are *cut* there: the sweep never
 * sees what lies beyond.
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
  bool is_cut[2];     /* in its first edge, and in its last */
} Chain;

/* Some consecutive vertices of a ring, which keep out of the strip and so out of the sweep. */
typedef struct {
  const Vec *ring;
  uint32_t size;         /* of the ring */
  uint32_t first, count; /* they wrap round; with no chain joined to it, it is the whole ring */
} Bypass;

/* The start (0) or the end (1) of a chain. */
typedef struct {
  uint32_t chain;
  bool side;
} ChainEnd;

/* The crossing of two chains' edges, at which both are cut. */
typedef struct {
  Vec at; /* correctly rounded */
  ChainEnd ends[2];
} ChainCut;

typedef struct {
  List points;         /* of Vec */
  List chains;         /* of Chain */
  List bypasses;       /* of Bypass */
  List cuts; /* of ChainCut */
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

/* Adds to operand 0 a path that is to be cut in its first edge and in its last, and gives the ends
 * of chains that those are. No vertex may repeat the one before it. */
INTERNAL void chains_add_cut_path(Chains *c, const Vec *path, uint32_t size, ChainEnd ends[2]);

/* The edge at one end of a chain. */
INLINE const Vec *chain_end_edge(const Chains *c, ChainEnd end) {
  const Chain *chain = (const Chain *)c->chains.items + end.chain;
  return (const Vec *)c->points.items + (end.side ? chain->last - 1 : chain->first);
}

#endif
