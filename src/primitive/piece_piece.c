#include "piece_piece.h"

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

/* Whether both numbers are multiples of 2^-4 below 2^21. Differences of such numbers have 26 bits
 * and their products 52, so doubles get a cross product exactly. */
ALWAYS_INLINE bool is_coarse(Vec v) {
  const double rounder = 0x1.8p48;
  return (v.x + rounder - rounder == v.x) & (v.y + rounder - rounder == v.y) &
         (vec_max_norm(v) < 0x1p21);
}

INTERNAL Sides exact_sides(const Piece *p, const Piece *q) {
  if (p->ends == TWO_ENDS && q->ends == TWO_ENDS &&
      ((int)is_coarse(p->a) & is_coarse(p->b) & is_coarse(q->a) & is_coarse(q->b))) {
    RoughSides r = rough_sides(*p, *q);
    return (Sides){sign_of(r.q_start.value), sign_of(r.q_end.value), sign_of(r.p_start.value),
                   sign_of(r.p_end.value)};
  }
  Sides s;
  end_sides(*q, *p, &s.q_start, &s.q_end);
  end_sides(*p, *q, &s.p_start, &s.p_end);
  return s;
}

INTERNAL Piece pieces_overlap(Piece p, Piece q) {
  int heading = span_heading(piece_span(p));
  if (heading == 0 || q.ends == NO_ENDS) return p;
  bool alike = span_heading(piece_span(q)) == heading;
  Vec q_first = alike ? q.a : piece_end(q), q_last = alike ? piece_end(q) : q.a;
  Vec first = vec_compare(q_first, piece_start(p)) == heading ? q_first : piece_start(p);
  Vec last = vec_compare(piece_end(p), q_last) == heading ? q_last : piece_end(p);
  if (vec_is_finite(first) && vec_is_finite(last)) return piece_between(first, last);
  return p.ends == ONE_END && vec_equal(first, p.a) ? p : q;
}
