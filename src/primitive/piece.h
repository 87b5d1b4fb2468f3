/* The one straight primitive, a *piece*: a point, segment, ray or line, which differ only in
 * their ends. A place on one is given by its parameter t, which is 0 at `a` and 1 a whole span
 * further on. */
#ifndef GEOM2D_PRIMITIVE_PIECE_H
#define GEOM2D_PRIMITIVE_PIECE_H

#include "../exact/staged.h"

typedef enum { TWO_ENDS, ONE_END, NO_ENDS } Ends;

/* From a to b, or through both; with one end, b is the direction. A point has a equal to b. */
typedef struct {
  Vec a, b;
  Ends ends;
} Piece;

INLINE Piece piece_between(Vec a, Vec b) { return (Piece){a, b, TWO_ENDS}; }
INLINE Span piece_span(Piece p) { return p.ends == ONE_END ? span_of(p.b) : span(p.a, p.b); }
INLINE Line piece_line(Piece p) { return (Line){p.a, piece_span(p)}; }
INLINE bool piece_is_point(Piece p) { return span_is_zero(piece_span(p)); }
ALWAYS_INLINE int piece_side(Piece p, Vec point) { return line_side(piece_line(p), point); }

/* The limit of a piece that is prolonged for ever, forward (`way` 1) or backward (-1). Each
 * coordinate is infinite, unless it is constant along the piece. */
OUT_OF_LINE Vec piece_horizon(Piece p, int way) {
  Vec along = vec_times(span_vec(piece_span(p)), way);
  return vec(along.x == 0 ? p.a.x : along.x * HUGE_VAL, along.y == 0 ? p.a.y : along.y * HUGE_VAL);
}

INLINE Vec piece_start(Piece p) { return p.ends == NO_ENDS ? piece_horizon(p, -1) : p.a; }
INLINE Vec piece_end(Piece p) { return p.ends == TWO_ENDS ? p.b : piece_horizon(p, 1); }
INLINE Box piece_bounds(Piece p) { return box_between(piece_start(p), piece_end(p)); }

INLINE bool piece_holds(Piece p, Vec point) {
  return box_covers(piece_bounds(p), box_at(point)) && piece_side(p, point) == 0;
}

/* The point at t = numerator / denominator. */
INLINE Vec piece_at(Piece p, Scaled numerator, Scaled denominator) {
  return point_off(p.a, piece_span(p), numerator, scaled(0), denominator);
}

/* The doubles on each side of 1. */
#define JUST_BELOW_ONE (1 - DBL_EPSILON / 2)
#define JUST_ABOVE_ONE (1 + DBL_EPSILON)

/* Rounds t so that it compares with 0 and 1 as the truth does. `past_end` is the sign of t - 1. */
INLINE double faithful_time(Scaled t, int past_end) {
  double rounded = unscaled_signed(t);
  if (past_end < 0) return lesser(rounded, JUST_BELOW_ONE);
  return past_end > 0 ? greater(rounded, JUST_ABOVE_ONE) : 1;
}

/* The unit normal on one side: 1 for the left, -1 for the right. */
INLINE Vec piece_normal(Piece p, int side) {
  return vec_times(vec_left(span_unit(piece_span(p))), side);
}

#endif
