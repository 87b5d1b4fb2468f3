/* Piece against piece. Four signs classify every pair, and all straight verbs start from them. */
#pragma once
#include "../exact/crossing.h"
#include "piece.h"

/* The side of p's line on which each end of q lies, and the reverse. A missing end is the
 * horizon. If all four are 0, the pieces are on one line or both are points. */
typedef struct {
  int q_start, q_end, p_start, p_end;
} Sides;

INLINE void end_sides(Piece of, Piece line, int *start, int *end) {
  *start = piece_side(line, of.a);
  if (of.ends == TWO_ENDS) {
    *end = piece_side(line, of.b);
    return;
  }
  int turn = cross_sign(piece_span(line), piece_span(of));
  *end = turn ? turn : *start;
  if (turn && of.ends == NO_ENDS) *start = -turn;
}

OUT_OF_LINE Sides staged_sides(const Piece *p, const Piece *q) {
  Sides s;
  end_sides(*q, *p, &s.q_start, &s.q_end);
  end_sides(*p, *q, &s.p_start, &s.p_end);
  return s;
}

/* Whether both numbers are multiples of 2^-4 below 2^21. Differences of such numbers have 26 bits
 * and their products 52, so doubles get a cross product exactly. */
INLINE bool is_coarse(Vec v) {
  const double rounder = 0x1.8p48;
  return (v.x + rounder - rounder == v.x) & (v.y + rounder - rounder == v.y) &
         (vec_magnitude(v) < 0x1p21);
}

/* For two segments, all four signs come from stage one with a single branch. */
INLINE Sides pieces_sides(Piece p, Piece q) {
  if (LIKELY(p.ends == TWO_ENDS && q.ends == TWO_ENDS)) {
    Span u = span(p.a, p.b), v = span(q.a, q.b);
    Rough qa = rough_cross(NULL, u, span(p.a, q.a)), qb = rough_cross(NULL, u, span(p.a, q.b));
    Rough pa = rough_cross(NULL, v, span(q.a, p.a)), pb = rough_cross(NULL, v, span(q.a, p.b));
    if (LIKELY(rough_settles(qa, FOR_SIGN) & rough_settles(qb, FOR_SIGN) &
               rough_settles(pa, FOR_SIGN) & rough_settles(pb, FOR_SIGN)))
      return (Sides){rough_sign(qa), rough_sign(qb), rough_sign(pa), rough_sign(pb)};
    if (is_coarse(p.a) & is_coarse(p.b) & is_coarse(q.a) & is_coarse(q.b))
      return (Sides){sign_of(qa.value), sign_of(qb.value), sign_of(pa.value), sign_of(pb.value)};
  }
  Piece p_copy = p, q_copy = q; /* so that only this path puts them in memory */
  return staged_sides(&p_copy, &q_copy);
}

INLINE bool sides_collinear(Sides s) { return !(s.q_start | s.q_end | s.p_start | s.p_end); }
INLINE bool sides_straddle(Sides s) { return (s.q_start != s.q_end) & (s.p_start != s.p_end); }

INLINE bool sides_meet(Sides s, Piece p, Piece q) {
  if (LIKELY(!sides_collinear(s))) return sides_straddle(s);
  return boxes_meet(piece_bounds(p), piece_bounds(q));
}

INLINE bool pieces_meet(Piece p, Piece q) { return sides_meet(pieces_sides(p, q), p, q); }

/* For pieces that straddle each other: whether they meet at an end of one, and which. */
INLINE bool meeting_vertex(Sides s, Piece p, Piece q, Vec *vertex) {
  if (LIKELY(s.q_start && s.q_end && s.p_start && s.p_end)) return false;
  *vertex = !s.p_start ? p.a : !s.p_end ? p.b : !s.q_start ? q.a : q.b;
  return true;
}

/* What two pieces on one line share, given that they meet. It runs the way that p does. */
static Piece pieces_overlap(Piece p, Piece q) {
  int heading = span_heading(piece_span(p));
  if (heading == 0 || q.ends == NO_ENDS) return p;
  bool alike = span_heading(piece_span(q)) == heading;
  Vec q_first = alike ? q.a : piece_end(q), q_last = alike ? piece_end(q) : q.a;
  Vec first = vec_compare(q_first, piece_start(p)) == heading ? q_first : piece_start(p);
  Vec last = vec_compare(piece_end(p), q_last) == heading ? q_last : piece_end(p);
  if (vec_is_finite(first) && vec_is_finite(last)) return piece_between(first, last);
  return p.ends == ONE_END && vec_equal(first, p.a) ? p : q;
}

/* Finds what two pieces share: a correctly rounded point, or a piece of their common line. */
INLINE bool pieces_common(Piece p, Piece q, Piece *common) {
  Sides s = pieces_sides(p, q);
  if (!sides_meet(s, p, q)) return false;
  if (sides_collinear(s)) {
    *common = pieces_overlap(p, q);
    return true;
  }
  Vec at;
  if (!meeting_vertex(s, p, q, &at)) {
    Line first = piece_line(p), second = piece_line(q);
    at = crossing_point(&first, &second);
  }
  *common = piece_between(at, at);
  return true;
}
