/* Searches a tree for the items near a piece. A short piece is searched by its bounding box, and a
 * long slanted one as a cast along it. */
#ifndef GEOM2D_SHAPE_PIECE_SEARCH_H
#define GEOM2D_SHAPE_PIECE_SEARCH_H

#include "../primitive/piece.h"
#include "../tree/search.h"

/* Whether a piece is so long and slanted that its box is a poor stand-in for it. */
INLINE bool outgrows_box(const Tree *tree, const Piece *piece) {
  enum { MOST_ITEMS_ACROSS = 4 };
  Box bounds = piece_bounds(*piece);
  Vec extent = vec_sub(bounds.max, bounds.min);
  return lesser(extent.x, extent.y) > MOST_ITEMS_ACROSS * tree->frame.grain;
}

/* A search for what comes within a margin of a piece. A line is searched as two rays, so an item
 * may turn up twice. */
typedef struct {
  Search search;
  bool will_reverse;
  Box from;
  Span back;
} PieceSearch;

INLINE void piece_search_box(PieceSearch *ps, const Tree *tree, Box box, uint32_t mask) {
  ps->will_reverse = false;
  search_box(&ps->search, tree, box, mask);
}

static void piece_search_along(PieceSearch *ps, const Tree *tree, const Piece *piece, double margin,
                               uint32_t mask) {
  if (!outgrows_box(tree, piece)) {
    piece_search_box(ps, tree, box_grown(piece_bounds(*piece), margin), mask);
    return;
  }
  ps->will_reverse = piece->ends == NO_ENDS;
  ps->from = box_grown(box_at(piece->a), margin);
  ps->back = span_reversed(piece_span(*piece));
  search_cast(&ps->search, tree, ps->from, piece_span(*piece),
              piece->ends == TWO_ENDS ? 1 : HUGE_VAL, mask);
}

OUT_OF_LINE uint32_t piece_search_reverse(PieceSearch *ps) {
  Search *s = &ps->search;
  ps->will_reverse = false;
  search_cast(s, s->tree, ps->from, ps->back, HUGE_VAL, s->mask);
  return search_next(s);
}

INLINE uint32_t piece_search_next(PieceSearch *ps) {
  uint32_t item = search_next(&ps->search);
  return item == NONE && ps->will_reverse ? piece_search_reverse(ps) : item;
}

#endif
