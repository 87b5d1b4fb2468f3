/* The exact boundary of a region of an arrangement, with the region on its left.
 *
 * The plane sweep makes a *corner* wherever the boundary turns, and links each to the next. A point
 * at which the boundary touches itself is a *junction*, and has one corner for each wedge of the
 * region there. *Tracing* then follows the links, and splits off a ring whenever it comes back to a
 * junction. That leaves simple rings, grouped into *parts* whose interiors are connected. */
#ifndef GEOM2D_ARRANGEMENT_BOUNDARY_H
#define GEOM2D_ARRANGEMENT_BOUNDARY_H

#include "chains.h"

typedef struct {
  Vec at;
  uint32_t next;     /* the next corner, until it is traced */
  uint32_t crossing; /* its index among the boundary's crossings, or NONE at a vertex */
  uint32_t junction; /* shared by the corners at one junction, or else NONE */
  /* For a corner that has the region all round its left, as the leftmost corner of a hole does: the
   * corner at the start of the active edge below it. If every edge is on the boundary, that corner
   * is in the same part, which is how a hole finds its outer ring. Otherwise it is NONE. */
  uint32_t corner_below;
} BoundaryCorner;

/* The exact position of a corner that is a crossing. */
typedef struct {
  const Vec *p, *q;    /* as in an EventPoint */
  const Vec *in, *out; /* the edges on which the boundary comes and goes */
} CornerCrossing;

typedef struct {
  const Chains *chains;
  /* Of BoundaryCorner. The first stand for the chains' bypasses, and have no position.
   * Those that are off the boundary stay unlinked, and so look traced. */
  List corners;
  List crossings; /* of CornerCrossing */
  uint32_t junctions;
  /* These are set by tracing. */
  List order;          /* of uint32_t: the corners, ring by ring */
  List ends;           /* of uint32_t: where each ring ends in `order` */
  bool joins_bypasses; /* it was led from a bypass of one ring to that of another */
} Boundary;

INTERNAL void boundary_open(Boundary *b, const Chains *chains);
INTERNAL void boundary_close(Boundary *b);

INLINE BoundaryCorner *boundary_corner(const Boundary *b, uint32_t index) {
  return (BoundaryCorner *)b->corners.items + index;
}

INLINE uint32_t boundary_add_corner(Boundary *b, Vec at) {
  LIST_PUSH(&b->corners, BoundaryCorner, (BoundaryCorner){at, NONE, NONE, NONE, NONE});
  return (uint32_t)b->corners.count - 1;
}

/* Links the ends of an edge, given in the sweep's order. */
INLINE void boundary_link(Boundary *b, uint32_t left, uint32_t right, bool inside_above) {
  boundary_corner(b, inside_above ? left : right)->next = inside_above ? right : left;
}

/* Marks the `next` of a corner that has been traced. */
#define TRACED UINT32_C(0x80000000)

/* Follows the corners' links, and fills `order` and `ends` with the rings. */
INTERNAL void boundary_trace(Boundary *b);

/* The first corner of the part that a traced corner is in, if every edge was on the boundary. */
INLINE uint32_t boundary_part(const Boundary *b, uint32_t corner) {
  return boundary_corner(b, corner)->next & ~TRACED;
}

/* The bypass that a corner stands for, or NULL. */
INLINE const Bypass *boundary_bypass(const Boundary *b, uint32_t corner) {
  const List *bypasses = &b->chains->bypasses;
  return corner < bypasses->count ? (Bypass *)bypasses->items + corner : NULL;
}

INLINE EventPoint boundary_point(const Boundary *b, uint32_t corner) {
  const BoundaryCorner *c = boundary_corner(b, corner);
  if (c->crossing == NONE) return event_at_vertex(c->at);
  const CornerCrossing *crossing = (const CornerCrossing *)b->crossings.items + c->crossing;
  return (EventPoint){c->at, crossing->p, crossing->q};
}

/* A traced ring, as indices of corners. */
typedef struct {
  const uint32_t *corners;
  uint32_t size;
} BoundaryRing;

INLINE BoundaryRing boundary_ring(const Boundary *b, size_t ring) {
  const uint32_t *ends = b->ends.items;
  uint32_t start = ring ? ends[ring - 1] : 0;
  return (BoundaryRing){(const uint32_t *)b->order.items + start, ends[ring] - start};
}

/* Adds a traced ring, with its crossings rounded to nearest. */
INTERNAL void rings_add_traced(Rings *out, const Boundary *boundary, BoundaryRing ring);

/* An edge of a traced ring. */
typedef struct {
  EventPoint from, to;
  /* Between input vertices: it is the edge, prolonged past an end that is a crossing. */
  Span segment;
} BoundaryEdge;

/* The edge that leaves a ring's corner. Neither end may be a bypass. */
INTERNAL BoundaryEdge boundary_edge(const Boundary *b, BoundaryRing ring, uint32_t at);

/* Whether a traced ring has a corner at a crossing. */
INLINE bool has_crossing(const Boundary *b, BoundaryRing ring) {
  for (uint32_t i = 0; i < ring.size && b->crossings.count; i++)
    if (boundary_corner(b, ring.corners[i])->crossing != NONE) return true;
  return false;
}

/* Adds a traced ring to operand 0 of other chains, with nothing rounded. It must have no bypass. */
INTERNAL void chains_add_traced(Chains *c, const Boundary *b, BoundaryRing ring);

#endif
