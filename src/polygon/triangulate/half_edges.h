/* Triangles that know their neighbours, as an array of half-edges.
 *
 * Triangle t has the half-edges 4t, 4t + 1 and 4t + 2, which run round it turning left. Slot 4t + 3
 * is spare: each algorithm says what it keeps there. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_HALF_EDGES_H
#define GEOM2D_POLYGON_TRIANGULATE_HALF_EDGES_H

#include "../../arrangement/event_point.h"
#include "../../base/scratch.h"

/* Flags that an edge has on both of its halves. A constrained edge must stay as it is. A border is
 * a constrained edge that has the inside on one side only. */
#define CONSTRAINED UINT32_C(0x80000000)
#define BORDER UINT32_C(0x40000000)
#define EDGE_FLAGS (CONSTRAINED | BORDER)

typedef struct {
  uint32_t origin; /* the vertex that it starts from */
  uint32_t link;   /* the half-edge that runs the other way, with the edge's flags */
} DirectedEdge;

typedef struct {
  const Vec *points; /* by vertex */
  DirectedEdge *edges;
} Triangles;

INLINE uint32_t edge_after(uint32_t e) { return e & 2 ? e - 2 : e + 1; }
INLINE uint32_t edge_before(uint32_t e) { return e & 3 ? e - 1 : e + 2; }
INLINE uint32_t first_edge(uint32_t e) { return e & ~UINT32_C(3); }
INLINE uint32_t spare_slot(uint32_t e) { return e | 3; }

INLINE uint32_t edge_twin(const Triangles *t, uint32_t e) { return t->edges[e].link & ~EDGE_FLAGS; }
INLINE uint32_t edge_origin(const Triangles *t, uint32_t e) { return t->edges[e].origin; }
INLINE uint32_t edge_target(const Triangles *t, uint32_t e) {
  return edge_origin(t, edge_after(e));
}
/* The third vertex of the half-edge's triangle. */
INLINE uint32_t edge_apex(const Triangles *t, uint32_t e) { return edge_origin(t, edge_before(e)); }

/* The next half-edge to the left that has the same origin. */
INLINE uint32_t edge_to_left(const Triangles *t, uint32_t e) {
  return edge_twin(t, edge_before(e));
}

/* Makes twins of `e` and the half-edge that a link names, with that link's flags. */
INLINE void edges_join(const Triangles *t, uint32_t e, uint32_t link) {
  t->edges[e].link = link;
  t->edges[link & ~EDGE_FLAGS].link = e | (link & EDGE_FLAGS);
}

/* 1 if c lies to the left of the line from a to b, -1 if to the right, and 0 if on it. */
INLINE int turn_through(const Vec *a, const Vec *b, const Vec *c) {
  return orientation(*a, *b, *c);
}

/* Marsaglia's xorshift. Its seed is fixed, so an order that it shuffles is the same every time. */
#define SHUFFLE_SEED UINT32_C(2463534242)

INLINE uint32_t random_below(uint32_t *state, uint32_t limit) {
  uint32_t x = *state;
  x ^= x << 13;
  x ^= x >> 17;
  *state = x ^= x << 5;
  return (uint32_t)((uint64_t)x * limit >> 32);
}

#endif
