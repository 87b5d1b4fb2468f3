/* A point known exactly: an input vertex, or the crossing of two lines. Distinct crossings can
 * round to the same doubles, so counting and ordering them needs the lines. */
#ifndef GEOM2D_PRIMITIVE_SPOT_H
#define GEOM2D_PRIMITIVE_SPOT_H

#include "meeting.h"

typedef struct {
  Vec at; /* correctly rounded */
  bool crossing;
  Line p, q; /* only for a crossing */
} Spot;

INLINE void spot_at_vertex(Spot *spot, Vec vertex) {
  spot->at = vertex;
  spot->crossing = false;
}

static void spot_at_crossing(Spot *spot, Line p, Line q) {
  *spot = (Spot){crossing_point(&p, &q), true, p, q};
}

/* Where two pieces that straddle each other meet. */
static void spot_at_meeting(Spot *spot, Sides sides, Piece p, Piece q) {
  spot->crossing = false;
  if (!meeting_vertex(sides, p, q, &spot->at)) spot_at_crossing(spot, piece_line(p), piece_line(q));
}

/* Two lines that cross at the spot, with p x q positive. */
static void spot_lines(const Spot *spot, Line *p, Line *q) {
  *p = spot->crossing ? spot->p : (Line){spot->at, span_of(vec(1, 0))};
  *q = spot->crossing ? spot->q : (Line){spot->at, span_of(vec(0, 1))};
  if (cross_sign(p->along, q->along) < 0) q->along = span_reversed(q->along);
}

/* Whether one coordinate of the spot is plainly a double, so that rounding left it alone. */
static bool spot_is_unrounded(const Spot *spot, bool in_y) {
  if (!spot->crossing) return true;
  Vec u = span_vec(spot->p.along), v = span_vec(spot->q.along);
  return in_y ? u.y == 0 || v.y == 0 : u.x == 0 || v.x == 0;
}

static int spots_compare_in(const Spot *a, const Spot *b, bool in_y) {
  int rounded = in_y ? compare(a->at.y, b->at.y) : compare(a->at.x, b->at.x);
  if (rounded || (spot_is_unrounded(a, in_y) && spot_is_unrounded(b, in_y))) return rounded;
  Line p, q, r, s;
  spot_lines(a, &p, &q);
  spot_lines(b, &r, &s);
  return crossings_apart_sign(p, q, r, s, in_y);
}

/* vec_compare on the exact points. */
static int spots_compare(const Spot *a, const Spot *b) {
  int in_x = spots_compare_in(a, b, false);
  return in_x ? in_x : spots_compare_in(a, b, true);
}

static bool segment_holds_spot(Piece segment, const Spot *spot) {
  if (!spot->crossing) return piece_holds(segment, spot->at);
  if (!box_covers(piece_bounds(segment), box_at(spot->at))) return false;
  Line p, q;
  spot_lines(spot, &p, &q);
  Span u = piece_span(segment);
  return crossing_ahead_sign(p, q, segment.a, span_left(u)) == 0 &&
         crossing_ahead_sign(p, q, segment.a, u) >= 0 &&
         crossing_ahead_sign(p, q, segment.b, u) <= 0;
}

#endif
