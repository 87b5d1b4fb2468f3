/* Searching a tree for what lies along a piece. */
#ifndef GEOM2D_SHAPE_TRACE_H
#define GEOM2D_SHAPE_TRACE_H

#include "../primitive/piece.h"
#include "../tree/search.h"

/* Whether a piece is so long and slanted that its box is a poor stand-in for it. */
INLINE bool outgrows_box(const Tree *tree, const Piece *piece) {
  Box bounds = piece_bounds(*piece);
  Vec extent = vec_sub(bounds.max, bounds.min);
  return lesser(extent.x, extent.y) > 4 * tree->frame.grain;
}

/* A search for what comes within a margin of a piece. A line is searched as two rays, so an item
 * may turn up twice. */
typedef struct {
  Search search;
  bool will_turn;
  Box from;
  Span back;
} Trace;

INLINE void trace_box(Trace *trace, const Tree *tree, Box box, uint32_t mask) {
  trace->will_turn = false;
  search_box(&trace->search, tree, box, mask);
}

static void trace_piece(Trace *trace, const Tree *tree, const Piece *piece, double margin,
                        uint32_t mask) {
  if (!outgrows_box(tree, piece)) {
    trace_box(trace, tree, box_grown(piece_bounds(*piece), margin), mask);
    return;
  }
  trace->will_turn = piece->ends == NO_ENDS;
  trace->from = box_grown(box_at(piece->a), margin);
  trace->back = span_reversed(piece_span(*piece));
  search_cast(&trace->search, tree, trace->from, piece_span(*piece),
              piece->ends == TWO_ENDS ? 1 : HUGE_VAL, mask);
}

OUT_OF_LINE uint32_t trace_turn(Trace *trace) {
  Search *s = &trace->search;
  trace->will_turn = false;
  search_cast(s, s->tree, trace->from, trace->back, HUGE_VAL, s->mask);
  return search_next(s);
}

INLINE uint32_t trace_next(Trace *trace) {
  uint32_t item = search_next(&trace->search);
  return item == NONE && trace->will_turn ? trace_turn(trace) : item;
}

#endif
