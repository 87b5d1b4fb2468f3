#include "exact_point.h"

INTERNAL void exact_point_at_crossing(ExactPoint *point, Line p, Line q) {
  *point = (ExactPoint){crossing_point(&p, &q), true, p, q};
}

INTERNAL void exact_point_of_pieces(ExactPoint *point, Sides sides, Piece p, Piece q) {
  point->crossing = false;
  if (!meeting_vertex(sides, p, q, &point->at))
    exact_point_at_crossing(point, piece_line(p), piece_line(q));
}

INTERNAL void exact_point_lines(const ExactPoint *point, Line *p, Line *q) {
  *p = point->crossing ? point->p : (Line){point->at, span_of(vec(1, 0))};
  *q = point->crossing ? point->q : (Line){point->at, span_of(vec(0, 1))};
  if (cross_sign(p->along, q->along) < 0) q->along = span_reversed(q->along);
}

/* Whether one coordinate of the point is plainly a double, so that rounding left it alone. */
static bool exact_point_is_unrounded(const ExactPoint *point, bool in_y) {
  if (!point->crossing) return true;
  Vec u = span_vec(point->p.along), v = span_vec(point->q.along);
  return in_y ? u.y == 0 || v.y == 0 : u.x == 0 || v.x == 0;
}

static int exact_points_compare_in(const ExactPoint *a, const ExactPoint *b, bool in_y) {
  int rounded = in_y ? compare(a->at.y, b->at.y) : compare(a->at.x, b->at.x);
  if (rounded || (exact_point_is_unrounded(a, in_y) && exact_point_is_unrounded(b, in_y)))
    return rounded;
  Line p, q, r, s;
  exact_point_lines(a, &p, &q);
  exact_point_lines(b, &r, &s);
  return crossings_apart_sign(p, q, r, s, in_y);
}

INTERNAL int exact_points_compare(const ExactPoint *a, const ExactPoint *b) {
  int in_x = exact_points_compare_in(a, b, false);
  return in_x ? in_x : exact_points_compare_in(a, b, true);
}

INTERNAL bool segment_holds_exact_point(Piece segment, const ExactPoint *point) {
  if (!point->crossing) return piece_holds(segment, point->at);
  if (!box_covers(piece_bounds(segment), box_at(point->at))) return false;
  Line p, q;
  exact_point_lines(point, &p, &q);
  Span u = piece_span(segment);
  return crossing_ahead_sign(p, q, segment.a, span_left(u)) == 0 &&
         crossing_ahead_sign(p, q, segment.a, u) >= 0 &&
         crossing_ahead_sign(p, q, segment.b, u) <= 0;
}
