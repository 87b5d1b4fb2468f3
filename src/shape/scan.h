/* Visiting the pieces of any shape that lie near something: through its tree if it has one, and
 * otherwise one by one.
 *
 *   scan_box(&scan, shape, box);
 *   for (Piece piece; scan_next(&scan, &piece);) ...
 */
#ifndef GEOM2D_SHAPE_SCAN_H
#define GEOM2D_SHAPE_SCAN_H

#include "edge_tree.h"
#include "piece_search.h"
#include "shape.h"

typedef struct {
  const Shape *shape;
  uint32_t index; /* of the piece last given */
  uint32_t count; /* of pieces, or 0 if the tree is in use */
  Box box;
  PieceSearch in_tree;
} Scan;

/* Returns the tree to search, if the shape has one. */
INLINE const Tree *scan_open(Scan *scan, const Shape *shape, Box box) {
  uint32_t count = shape_pieces(shape);
  scan->shape = shape;
  scan->index = NONE;
  scan->count = count > SCAN_LIMIT ? 0 : count;
  scan->box = box;
  scan->in_tree.will_reverse = false;
  return scan->count ? NULL : edge_tree(shape->outline);
}

/* The pieces that may touch a box. */
INLINE void scan_box(Scan *scan, const Shape *shape, Box box) {
  const Tree *tree = scan_open(scan, shape, box);
  if (!scan->count) piece_search_box(&scan->in_tree, tree, box, ALL_LAYERS);
}

/* Those that may come within a margin of a piece. For a line, one may turn up twice. */
INTERNAL void scan_piece(Scan *scan, const Shape *shape, const Piece *piece, double margin);

/* Fills an empty list of uint64_t with the indices of the pieces of scan_box, in order. */
INTERNAL void list_pieces_near(List *indices, const Shape *s, Box box);

/* What a box meets on its way along a span, up to t = limit; `swept` holds all of that way. */
INLINE void scan_cast(Scan *scan, const Shape *shape, Box from, Span along, double limit,
                      Box swept) {
  const Tree *tree = scan_open(scan, shape, swept);
  if (!scan->count) search_cast(&scan->in_tree.search, tree, from, along, limit, ALL_LAYERS);
}

#define EVERYWHERE ((Box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}})

/* All pieces, with those near a box first if that is known. */
INLINE void scan_near(Scan *scan, const Shape *shape, Box box) {
  const Tree *tree = scan_open(scan, shape, EVERYWHERE);
  if (!scan->count) search_near(&scan->in_tree.search, tree, box, ALL_LAYERS);
}

/* See search_limit. */
INLINE void scan_limit(Scan *scan, double limit) {
  if (!scan->count) search_limit(&scan->in_tree.search, limit);
}

INLINE bool scan_next(Scan *scan, Piece *piece) {
  if (!scan->count) {
    scan->index = piece_search_next(&scan->in_tree);
    if (scan->index == NONE) return false;
    *piece = outline_edge(scan->shape->outline, scan->index);
    return true;
  }
  while (++scan->index < scan->count) {
    *piece = shape_piece(scan->shape, scan->index);
    if (boxes_meet(piece_bounds(*piece), scan->box)) return true;
  }
  return false;
}

/* The next piece of scan_near that may be within a distance, which is given scaled and squared. */
INLINE bool scan_nearer(Scan *scan, Piece *piece, double distance2, double scale) {
  if (!scan->count) {
    scan_limit(scan, sqrt(distance2) / scale);
    return scan_next(scan, piece);
  }
  if (++scan->index == scan->count) return false;
  *piece = shape_piece(scan->shape, scan->index);
  return true;
}

/* A margin that is at least a reach. Its sum and this product take three roundings of 2^-53. */
INLINE double reach_margin(Reach reach) { return reach_length(reach) * (1 + 0x1p-50); }

#endif
