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

INTERNAL Sides staged_sides(const Piece *p, const Piece *q) {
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
