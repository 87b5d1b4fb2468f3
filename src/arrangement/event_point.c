#include "event_point.h"

INTERNAL int orientation(Vec a, Vec b, Vec c) { return turn_sign(a, b, a, c); }

INTERNAL int edges_turn(const Vec *first, const Vec *second) {
  return cross_sign(edge_span(first), edge_span(second));
}

INTERNAL Site site_of_crossing(const Vec *p, const Vec *q) {
  Line a = edge_line(p), b = edge_line(q);
  return (Site){vec_add(crossing_point(&a, &b), vec(0, 0)), p, q}; /* the sum turns -0 into 0 */
}

static void site_exact_point(const Site *s, ExactPoint *point) {
  if (s->p) *point = (ExactPoint){s->at, true, edge_line(s->p), edge_line(s->q)};
  else exact_point_at_vertex(point, s->at);
}

INLINE bool edges_equal(const Vec *p, const Vec *q) {
  return p && q ? vec_equal(p[0], q[0]) && vec_equal(p[1], q[1]) : p == q;
}

INTERNAL int sites_compare(const Site *a, const Site *b) {
  if (a->at.x != b->at.x || (edges_equal(a->p, b->p) && edges_equal(a->q, b->q)))
    return vec_compare(a->at, b->at);
  ExactPoint first, second;
  site_exact_point(a, &first);
  site_exact_point(b, &second);
  return exact_points_compare(&first, &second);
}

/* Two lines that cross at a site, and their cross product, which is positive. */
static Scaled site_lines(const Site *s, Line *p, Line *q) {
  ExactPoint point;
  site_exact_point(s, &point);
  exact_point_lines(&point, p, q);
  return cross_value(p->along, q->along);
}

/* The cross product of an edge, and the way from its start to a site. */
static Scaled site_wedge(const Site *s, const Vec *edge) {
  if (!s->p) return cross_value(edge_span(edge), span(edge[0], s->at));
  Line p, q;
  Scaled turn = site_lines(s, &p, &q);
  return scaled_div(crossing_ahead_value(p, q, edge[0], span_left(edge_span(edge))), turn);
}

INTERNAL int site_side(const Site *s, const Vec *edge) {
  return sign_of(site_wedge(s, edge).value);
}

INTERNAL Scaled site_height_over(const Site *s, const Vec *edge) {
  Scaled height = scaled_div(site_wedge(s, edge), scaled_difference(edge[1].x, edge[0].x));
  return scaled_rebalanced(fabs(height.value), height.exponent);
}

INTERNAL Scaled sites_width(const Site *left, const Site *right) {
  if (!left->p && !right->p) return scaled_difference(right->at.x, left->at.x);
  Line p, q, r, s;
  Scaled turns = scaled_mul(site_lines(right, &p, &q), site_lines(left, &r, &s));
  Scaled width = scaled_div(crossings_apart_value(p, q, r, s, false), turns);
  return scaled_rebalanced(width.value, width.exponent);
}
