/* Intersection of two pieces. Four orientation tests classify every pair: the side of each piece's
 * line on which each end of the other lies. The pieces cross if each has its ends on different
 * sides of the other. */
#ifndef GEOM2D_PRIMITIVE_PIECE_PIECE_H
#define GEOM2D_PRIMITIVE_PIECE_PIECE_H

#include "../exact/crossing.h"
#include "piece.h"

/* The side of p's line on which each end of q lies, and the reverse: 1 for the left, -1 for the
 * right and 0 for on it. A missing end counts as infinitely far along. If all four are 0, the
 * pieces are on one line or both are points. */
typedef struct {
  int q_start, q_end, p_start, p_end;
} Sides;

/* The Sides of any two pieces. pieces_sides puts a filter in front of it. */
INTERNAL Sides exact_sides(const Piece *p, const Piece *q);

typedef struct {
  Rough q_start, q_end, p_start, p_end;
} RoughSides;

/* Each end's side differs from its start's by the same cross product, so three give all four. */
ALWAYS_INLINE RoughSides rough_sides(Piece p, Piece q) {
  Span u = span(p.a, p.b), v = span(q.a, q.b), e = span(p.a, q.a);
  Rough q_start = rough_cross(NULL, u, e), p_start = rough_cross(NULL, e, v),
        turn = rough_cross(NULL, u, v);
  return (RoughSides){q_start, rough_add(q_start, turn), p_start,
                      rough_add(p_start, rough_negated(turn))};
}

/* For most pairs of segments, stage one gives all four signs with a single branch. None is zero. */
ALWAYS_INLINE bool quick_sides(Piece p, Piece q, Sides *s) {
  if (p.ends != TWO_ENDS || q.ends != TWO_ENDS) return false;
  RoughSides r = rough_sides(p, q);
  *s = (Sides){rough_sign(r.q_start), rough_sign(r.q_end), rough_sign(r.p_start),
               rough_sign(r.p_end)};
  return (int)rough_settles(r.q_start, FOR_SIGN) & rough_settles(r.q_end, FOR_SIGN) &
         rough_settles(r.p_start, FOR_SIGN) & rough_settles(r.p_end, FOR_SIGN);
}

/* For pieces that quick_sides has failed on. Its copies mean that only this path puts them in
 * memory. */
ALWAYS_INLINE Sides careful_sides(Piece p, Piece q) { return exact_sides(&p, &q); }

ALWAYS_INLINE Sides pieces_sides(Piece p, Piece q) {
  Sides s;
  return LIKELY(quick_sides(p, q, &s)) ? s : careful_sides(p, q);
}

INLINE bool sides_collinear(Sides s) { return !(s.q_start | s.q_end | s.p_start | s.p_end); }
INLINE bool sides_straddle(Sides s) { return (s.q_start != s.q_end) & (s.p_start != s.p_end); }

ALWAYS_INLINE bool sides_meet(Sides s, Piece p, Piece q) {
  if (LIKELY(!sides_collinear(s))) return sides_straddle(s);
  return boxes_meet(piece_bounds(p), piece_bounds(q));
}

INLINE bool share_an_end(Piece p, Piece q) {
  return p.ends == TWO_ENDS && q.ends == TWO_ENDS &&
         ((int)vec_equal(p.b, q.a) | vec_equal(p.a, q.b) | vec_equal(p.a, q.a) |
          vec_equal(p.b, q.b));
}

ALWAYS_INLINE bool pieces_meet(Piece p, Piece q) {
  Sides s;
  return LIKELY(quick_sides(p, q, &s))
             ? sides_straddle(s)
             : share_an_end(p, q) || sides_meet(careful_sides(p, q), p, q);
}

/* For pieces that straddle each other: whether they meet at an end of one, and which. */
INLINE bool meeting_vertex(Sides s, Piece p, Piece q, Vec *vertex) {
  if (LIKELY(s.q_start && s.q_end && s.p_start && s.p_end)) return false;
  *vertex = !s.p_start ? p.a : !s.p_end ? p.b : !s.q_start ? q.a : q.b;
  return true;
}

/* What two pieces on one line share, given that they meet. It runs the way that p does. */
INTERNAL Piece pieces_overlap(Piece p, Piece q);

/* Finds what two pieces share: a correctly rounded point, or a piece of their common line. */
ALWAYS_INLINE bool pieces_common(Piece p, Piece q, Piece *common) {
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

#endif
