#include "event_point.h"

INTERNAL int orientation(Vec a, Vec b, Vec c) { return turn_sign(a, b, a, c); }

INTERNAL int edges_turn(const Vec *first, const Vec *second) {
  return cross_sign(edge_span(first), edge_span(second));
}

INTERNAL EventPoint event_at_crossing(const Vec *p, const Vec *q) {
  Line a = edge_line(p), b = edge_line(q);
  Vec at = vec_add(crossing_point(&a, &b), vec(0, 0)); /* the sum turns -0 into 0 */
  return (EventPoint){at, p, q};
}

static void event_exact_point(const EventPoint *e, ExactPoint *point) {
  if (e->p) *point = (ExactPoint){e->at, true, edge_line(e->p), edge_line(e->q)};
  else exact_point_at_vertex(point, e->at);
}

INLINE bool edges_equal(const Vec *p, const Vec *q) {
  return p && q ? vec_equal(p[0], q[0]) && vec_equal(p[1], q[1]) : p == q;
}

INTERNAL int events_compare(const EventPoint *a, const EventPoint *b) {
  if (a->at.x != b->at.x || (edges_equal(a->p, b->p) && edges_equal(a->q, b->q)) ||
      (edges_equal(a->p, b->q) && edges_equal(a->q, b->p)))
    return vec_compare(a->at, b->at);
  ExactPoint first, second;
  event_exact_point(a, &first);
  event_exact_point(b, &second);
  return exact_points_compare(&first, &second);
}

/* Two lines that cross at an event point, and their cross product, which is positive. */
static Scaled event_lines(const EventPoint *e, Line *p, Line *q) {
  ExactPoint point;
  event_exact_point(e, &point);
  exact_point_lines(&point, p, q);
  return cross_value(p->along, q->along);
}

/* The cross product of an edge, and the way from its start to an event point. */
static Scaled event_wedge(const EventPoint *e, const Vec *edge) {
  if (!e->p) return cross_value(edge_span(edge), span(edge[0], e->at));
  Line p, q;
  Scaled turn = event_lines(e, &p, &q);
  return scaled_div(crossing_ahead_value(p, q, edge[0], span_left(edge_span(edge))), turn);
}

/* Rounding moved each coordinate by at most 2^-53 of itself, or by the smallest double. So the
 * rounded point settles all but the nearest edges. */
INTERNAL int event_side(const EventPoint *e, const Vec *edge) {
  Rough side = rough_cross(NULL, edge_span(edge), span(edge[0], e->at));
  side.size += vec_max_norm(span_vec(edge_span(edge))) * (vec_max_norm(e->at) + DBL_MIN);
  if (LIKELY(rough_settles(side, FOR_SIGN))) return rough_sign(side);
  return sign_of(event_wedge(e, edge).value);
}

INTERNAL Scaled event_height_over(const EventPoint *e, const Vec *edge) {
  Scaled height = scaled_div(event_wedge(e, edge), scaled_difference(edge[1].x, edge[0].x));
  return scaled_rebalanced(fabs(height.value), height.exponent);
}

INTERNAL Scaled events_width(const EventPoint *left, const EventPoint *right) {
  if (!left->p && !right->p) return scaled_difference(right->at.x, left->at.x);
  Line p, q, r, s;
  Scaled turns = scaled_mul(event_lines(right, &p, &q), event_lines(left, &r, &s));
  Scaled width = scaled_div(crossings_apart_value(p, q, r, s, false), turns);
  return scaled_rebalanced(width.value, width.exponent);
}
