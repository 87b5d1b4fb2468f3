/* The two bounded shapes of a search for the minimum translation. Their edges are in plain doubles,
 * scaled by a power of two so that no coordinate is much above 1. One set of tolerances then serves
 * all sizes.
 *
 * Every edge that is looked at is charged to a budget, so that no input can stall the search. */
#ifndef GEOM2D_VERB_PENETRATION_SCALED_PAIR_H
#define GEOM2D_VERB_PENETRATION_SCALED_PAIR_H

#include "../../shape/scan.h"

/* The most rounding error in a scaled length. Pieces that are this near may truly meet. */
#define LENGTH_ERROR_BOUND 0x1p-48
/* How far a move is pushed off its contact curve, to see whether the shapes then plainly part. */
#define PROBE_MARGIN (8 * LENGTH_ERROR_BOUND)
/* Pieces that cross by no more than this may only be touching. A crossing that is deeper is called
 * *deep*, and no step of PROBE_MARGIN can undo it. */
#define TOUCH_TOLERANCE (4 * PROBE_MARGIN)

typedef struct {
  Vec a, b;
  /* From a toward b, with a max norm of 1, or zero for a point. Unlike a unit vector, it takes no
   * root and is exact on diagonals too. */
  Vec direction;
  uint32_t index; /* in its shape */
} ScaledPiece;

INLINE ScaledPiece point_piece(Vec at) { return (ScaledPiece){at, at, {0, 0}, NONE}; }

/* A piece, and what is known of the vertices at its ends. */
typedef struct {
  ScaledPiece piece;
  Box bounds;
  Vec next_direction; /* of the piece that starts at b, or zero if there is none */
  bool is_reflex;     /* b is known to be a hollow corner, which nothing can rest on */
  bool starts_chain;  /* no piece ends at a */
} ScaledEdge;

/* One of the two shapes. */
typedef struct {
  const Shape *shape;
  uint32_t count;               /* of its pieces */
  int inside;                   /* 1 if that is left of every edge, -1 if right, 0 if not known */
  Box bounds;                   /* without the radius */
  ScaledEdge edges[SCAN_LIMIT]; /* all of them, unless the shape has a tree */
} ScaledShape;

typedef struct {
  ScaledShape mover, fixed;
  double scale, unscale;
  double radius;  /* the mover's; the fixed shape has none */
  int64_t budget; /* the work that is left, in pairs of pieces compared */
} ScaledPair;

/* Sets up all but the budget. */
INTERNAL void scaled_pair_open(ScaledPair *pair, const Shape *mover, const Shape *fixed);

INTERNAL ScaledPiece scaled_piece(const ScaledPair *pair, const ScaledShape *of, uint32_t index);

/* Whether a scaled point is inside a filled shape. On its outline, the answer is arbitrary. */
INTERNAL bool scaled_encloses(ScaledPair *pair, const ScaledShape *shape, Vec point);

/* The squared distance from a point to a piece. */
INLINE double scaled_distance2(const ScaledPiece *piece, Vec point) {
  Vec direction = piece->direction;
  Vec away = away_from_piece(vec_sub(point, piece->a), direction,
                             1 / greater(vec_dot(direction, direction), 1), 0,
                             vec_max_norm(vec_sub(piece->b, piece->a)));
  return vec_dot(away, away);
}

/* An iterator over some of a shape's edges. It ends early if the budget runs out, so finding
 * nothing means something only while there is budget left.
 *
 *   edge_scan_box(&scan, pair, shape, box);
 *   for (const ScaledEdge *edge; (edge = edge_scan_next(&scan));) ...
 */
typedef struct {
  ScaledPair *pair;
  const ScaledShape *of;
  Box box;
  uint32_t next;   /* among the shape's `edges` */
  ScaledEdge edge; /* the last that the tree gave */
  Scan scan;
} EdgeScan;

/* The edges whose bounds meet a box. */
INTERNAL void edge_scan_box(EdgeScan *scan, ScaledPair *pair, const ScaledShape *of, Box box);

/* At least the edges within a margin of a span. If the span is a point, the nearest come early. */
INTERNAL void edge_scan_along(EdgeScan *scan, ScaledPair *pair, const ScaledShape *of, Span along,
                              double margin);

INTERNAL const ScaledEdge *edge_scan_next_in_tree(EdgeScan *scan);

/* Returns an edge that lasts until the next call, or NULL at the end. */
INLINE const ScaledEdge *edge_scan_next(EdgeScan *scan) {
  const ScaledShape *of = scan->of;
  if (of->count > SCAN_LIMIT) return edge_scan_next_in_tree(scan);
  while (scan->next < of->count) {
    const ScaledEdge *edge = &of->edges[scan->next++];
    if (boxes_meet(edge->bounds, scan->box)) return edge;
  }
  return NULL;
}

#endif
