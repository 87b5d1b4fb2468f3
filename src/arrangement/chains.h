/* The input of a plane sweep: rings, cut into *monotone chains*. Along a chain, each point comes
 * after the one before it in the sweep's order, so the sweep line meets a chain at most once.
 *
 * Where only a few edges of large rings can meet others, just those *near* edges are swept
 * (near_edges.h). The vertices from one of them to the next are a *bypass*, which is copied to the
 * result as it is, or left out. A chain ends at a *joint* with it:
 *
 *           .-----o---------o-----.
 *          /        chains         '.
 *       bypass                    bypass
 *          '.       chains         /
 *            '----o---------o-----'
 *
 * The boundary that one sweep leaves can be the input of another, with nothing rounded. Where it
 * turns at a crossing, its two chains keep their whole edges, and are *cut* there: the sweep never
 * sees what lies beyond.
 */
#ifndef GEOM2D_ARRANGEMENT_CHAINS_H
#define GEOM2D_ARRANGEMENT_CHAINS_H

#include "batches.h"
#include "event_point.h"

typedef struct {
  uint32_t first, last; /* of its points */
  Winding weight;
  uint32_t bypass[2]; /* that which joins its first and its last point, or NONE */
  bool is_cut[2];     /* in its first edge, and in its last */
} Chain;

/* Some consecutive vertices of a ring, which keep out of the sweep. */
typedef struct {
  const Vec *ring;
  uint32_t size;         /* of the ring */
  uint32_t first, count; /* they wrap round */
  bool is_closed;        /* it is the whole ring, with no chain joined to it */
  Winding right;         /* on its right */
  int way;               /* its boundary_way */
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
  List points;   /* of Vec */
  List chains;   /* of Chain */
  List bypasses; /* of Bypass */
  List cuts;     /* of ChainCut */
  /* If only the near edges are here: all the edges, and a height, which may be infinite. Under a
   * vertex that is no joint, every edge down to that height is near. Otherwise `all` is NULL. */
  Batches *all;
  double floor;
} Chains;

INTERNAL void chains_open(Chains *c, Scratch *scratch);
INTERNAL void chains_close(Chains *c);

/* Makes room for some more edges, so that the lists are seldom copied as they grow. */
INLINE void chains_reserve(Chains *c, size_t edges) {
  list_reserve(&c->points, 2 * edges);
  list_reserve(&c->chains, edges / 2);
}

/* Adds some consecutive edges of a ring to operand 0 or 1, from its vertex `at` on. */
INTERNAL void chains_add_path(Chains *c, const Vec *ring, uint32_t size, uint32_t at,
                              uint32_t edges, int operand);

INTERNAL void chains_add_ring(Chains *c, const Vec *ring, uint32_t size, int operand);

INLINE void chains_add_rings(Chains *c, RingsView rings, int operand) {
  chains_reserve(c, view_vertices(rings));
  for (uint32_t i = 0; i < rings.count; i++)
    chains_add_ring(c, view_ring(rings, i), view_size(rings, i), operand);
}

/* Adds an edge to operand 0, as many times over as `weight` says; backward if that is negative. */
INTERNAL void chains_add_edge(Chains *c, Vec from, Vec to, int32_t weight);

/* Adds to operand 0 a path that is to be cut in its first edge and in its last, and gives the ends
 * of chains that those are. No vertex may repeat the one before it. */
INTERNAL void chains_add_cut_path(Chains *c, const Vec *path, uint32_t size, ChainEnd ends[2]);

/* The ends of the chains that a path gave, where it starts and where it ends. `first` is the count
 * of chains before it was added. */
INTERNAL void chains_path_ends(const Chains *c, size_t first, ChainEnd ends[2]);

/* The edge at one end of a chain. */
INLINE const Vec *chain_end_edge(const Chains *c, ChainEnd end) {
  const Chain *chain = (const Chain *)c->chains.items + end.chain;
  return (const Vec *)c->points.items + (end.side ? chain->last - 1 : chain->first);
}

#endif
