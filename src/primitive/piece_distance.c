#include "piece_distance.h"

INTERNAL int vertex_gap_sign(const Piece *p, Vec vertex, const Reach *reach) {
  return piece_gap_sign(*p, vertex, *reach);
}

INTERNAL bool piece_reaches(const Piece *p, Vec point, const Reach *reach) {
  return vertex_gap_sign(p, point, reach) <= 0;
}

INLINE int least_sign(int a, int b) { return a < b ? a : b; }

/* The least gap from an end of p to q. Any point of a line will do: it is only nearest if the two
 * are parallel. */
static int ends_gap_sign(const Piece *p, const Piece *q, const Reach *reach) {
  int gap = vertex_gap_sign(q, p->a, reach);
  return gap < 0 || p->ends != TWO_ENDS ? gap : least_sign(gap, vertex_gap_sign(q, p->b, reach));
}

/* Bounds the error of an estimate. Let S be the largest difference of coordinates. A product with a
 * piece's span is a sum of two cross or dot products, each off by under 6 * 2^-53 * S times that
 * span's length; so a distance is off by under 32 * 2^-53 * S. This is four times that. */
#define GAP_ERROR 0x1p-46

/* Between these, no product of an estimate overflows, or underflows to any effect. */
#define LEAST_LENGTH2 0x1p-320
#define GREATEST_SIZE 0x1p160

/* Where an estimate in plain doubles cannot decide. A squared distance from `inner2` to `outer2`
 * may be on either side of the reach, and a cross product within `height` of 0 may have either
 * sign. Unless `holds` is set, the coordinates are too large for any estimate. */
typedef struct {
  double inner2, outer2, height;
  bool holds;
} UncertainRange;

INLINE UncertainRange uncertain_range(double size, double reach) {
  size = greater(size, reach);
  double error = size * GAP_ERROR, inner = reach - error, outer = reach + error;
  return (UncertainRange){inner * fabs(inner), outer * outer, error * size, size < GREATEST_SIZE};
}

/* The squared distance from a point to a piece, times the piece's squared length. The point
 * is given by its cross and dot products with the piece, whose own dot products run from low
 * to high. */
INLINE double weighted_gap2(double cross, double dot, double low, double high) {
  double past = dot - clamp(dot, low, high);
  return cross * cross + past * past;
}

/* Positive if two numbers have the same sign, and negative if not, by the smaller one's size. */
INLINE double agreement(double a, double b) { return greater(lesser(a, b), -greater(a, b)); }

/* pieces_gap_sign for a segment p in plain doubles, with no division; 0 if it is too close to call.
 * Two pieces either cross, or are nearest at an end of one. */
ALWAYS_INLINE int estimate_gap(Piece p, Piece q, double reach) {
  Vec u = vec_sub(p.b, p.a), v = span_vec(piece_span(q)), e = vec_sub(q.a, p.a);
  double uu = vec_dot(u, u), uv = vec_dot(u, v), vv = vec_dot(v, v), turn = vec_cross(u, v);
  double q_height = vec_cross(u, e), q_along = vec_dot(u, e);
  double p_height = vec_cross(e, v), p_along = -vec_dot(v, e);
  double low = q.ends == NO_ENDS ? -HUGE_VAL : 0, high = q.ends == TWO_ENDS ? vv : HUGE_VAL;
  double to_q = lesser(weighted_gap2(p_height, p_along, low, high),
                       weighted_gap2(p_height - turn, p_along + uv, low, high));
  double to_p = lesser(weighted_gap2(q_height, q_along, 0, uu),
                       weighted_gap2(q_height + turn, q_along + uv, 0, uu));
  double q_aside = q.ends == NO_ENDS
                       ? -HUGE_VAL
                       : agreement(q_height, q.ends == ONE_END ? turn : q_height + turn);
  double aside = greater(q_aside, agreement(p_height, p_height - turn));
  UncertainRange uncertain =
      uncertain_range(greater(greater(vec_max_norm(u), vec_max_norm(v)), vec_max_norm(e)), reach);
  bool near =
      (to_p < uncertain.inner2 * uu) | (to_q < uncertain.inner2 * vv) | (aside < -uncertain.height);
  bool far =
      (to_p > uncertain.outer2 * uu) & (to_q > uncertain.outer2 * vv) & (aside > uncertain.height);
  return (uncertain.holds & (lesser(uu, vv) > LEAST_LENGTH2)) * (far - near);
}

OUT_OF_LINE int exact_gap_sign(const Piece *p, const Piece *q, const Reach *reach) {
  if (pieces_meet(*p, *q)) return -1;
  int gap = ends_gap_sign(p, q, reach);
  return gap < 0 ? gap : least_sign(gap, ends_gap_sign(q, p, reach));
}

INTERNAL int pieces_gap_sign(const Piece *p, const Piece *q, const Reach *reach) {
  if (piece_is_point(*p)) return vertex_gap_sign(q, p->a, reach);
  if (piece_is_point(*q)) return vertex_gap_sign(p, q->a, reach);
  const Piece *segment = p->ends == TWO_ENDS ? p : q, *other = p->ends == TWO_ENDS ? q : p;
  int gap = segment->ends == TWO_ENDS ? estimate_gap(*segment, *other, reach_length(*reach)) : 0;
  return LIKELY(gap != 0) ? gap : exact_gap_sign(p, q, reach);
}

INTERNAL bool pieces_within(const Piece *p, const Piece *q, const Reach *reach) {
  return reach_length(*reach) == 0 ? pieces_meet(*p, *q) : pieces_gap_sign(p, q, reach) <= 0;
}

INLINE double box_gap2(Box box, Vec point) {
  Vec away = vec_sub(point, box_clamp(box, point));
  return vec_dot(away, away);
}

/* A segment that misses a box is nearest to it at an end, or at one of the two corners that lie
 * furthest to its right and to its left. */
INTERNAL int estimate_box_gap(const Piece *segment, const Box *box, double reach) {
  Piece p = *segment;
  Vec u = vec_sub(p.b, p.a), min = vec_sub(box->min, p.a), max = vec_sub(box->max, p.a);
  double xs[] = {min.x, max.x}, ys[] = {min.y, max.y}, uu = vec_dot(u, u);
  Vec right = {xs[u.y > 0], ys[u.x <= 0]}, left = {xs[u.y <= 0], ys[u.x > 0]};
  double right_height = vec_cross(u, right), left_height = vec_cross(u, left);
  double to_p = lesser(weighted_gap2(right_height, vec_dot(u, right), 0, uu),
                       weighted_gap2(left_height, vec_dot(u, left), 0, uu));
  double to_box = lesser(box_gap2(*box, p.a), box_gap2(*box, p.b));
  double aside = boxes_meet(piece_bounds(p), *box) * greater(right_height, -left_height);
  UncertainRange uncertain = uncertain_range(
      greater(greater(vec_max_norm(min), vec_max_norm(max)), vec_max_norm(u)), reach);
  bool near = (lesser(to_p, to_box * uu) < uncertain.inner2 * uu) | (aside < -uncertain.height);
  bool far = (int)(lesser(to_p, to_box * uu) > uncertain.outer2 * uu) &
             ((aside > uncertain.height) | !boxes_meet(piece_bounds(p), *box));
  return (uncertain.holds & (uu > LEAST_LENGTH2)) * (far - near);
}

INTERNAL PointProjection piece_project_point(Piece p, Vec point, Reach reach) {
  Vec foot;
  if (nearest_end(p, point, &foot)) {
    Span away = span(foot, point);
    return (PointProjection){unscaled_signed(point_clearance(away, reach)), foot, away};
  }
  Span u = piece_span(p);
  int side = piece_side(p, point);
  double clearance = unscaled_signed(line_clearance(piece_line(p), point, reach));
  if (side == 0) return (PointProjection){clearance, point, span(point, point)};
  Vec along = span_vec(u);
  if (along.x == 0 || along.y == 0) foot = point; /* the clamp does the rest, without rounding */
  else foot = piece_at(p, dot_value(u, span(p.a, point)), span_length2(u));
  return (PointProjection){clearance, box_clamp(piece_bounds(p), foot),
                           span_left(side > 0 ? u : span_reversed(u))};
}
