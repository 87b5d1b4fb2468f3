/* A point known exactly: an input vertex, or the crossing of two lines. Distinct crossings can
 * round to the same doubles, so counting and ordering them needs the lines. */
#ifndef GEOM2D_PRIMITIVE_EXACT_POINT_H
#define GEOM2D_PRIMITIVE_EXACT_POINT_H

#include "piece_piece.h"

typedef struct {
  Vec at; /* correctly rounded */
  bool crossing;
  Line p, q; /* only for a crossing */
} ExactPoint;

INLINE void exact_point_at_vertex(ExactPoint *point, Vec vertex) {
  point->at = vertex;
  point->crossing = false;
}

/* The lines must not be parallel. */
INTERNAL void exact_point_at_crossing(ExactPoint *point, Line p, Line q);

/* Where two pieces that straddle each other meet. */
INTERNAL void exact_point_of_pieces(ExactPoint *point, Sides sides, Piece p, Piece q);

/* Two lines that cross at the point, with p x q positive. */
INTERNAL void exact_point_lines(const ExactPoint *point, Line *p, Line *q);

/* vec_compare on the exact points. */
INTERNAL int exact_points_compare(const ExactPoint *a, const ExactPoint *b);

/* Whether the exact point, not its rounding, is on a segment. */
INTERNAL bool segment_holds_exact_point(Piece segment, const ExactPoint *point);

#endif
