/* Point against piece, at a distance. A circle is a point with a reach. */
#ifndef GEOM2D_PRIMITIVE_PIECE_DISTANCE_H
#define GEOM2D_PRIMITIVE_PIECE_DISTANCE_H

#include "piece_piece.h"

/* Whether the part of a piece nearest to a point is an end, and which; if not, it is the side. */
ALWAYS_INLINE bool nearest_end(Piece p, Vec point, Vec *end) {
  Span u = piece_span(p);
  *end = p.a;
  if (p.ends != NO_ENDS && dot_sign(u, span(p.a, point)) <= 0) return true;
  *end = p.b;
  return p.ends == TWO_ENDS && dot_sign(u, span(p.b, point)) >= 0;
}

/* The sign of (the distance from a point to a piece) - reach. */
ALWAYS_INLINE int piece_gap_sign(Piece p, Vec point, Reach reach) {
  Vec end;
  if (nearest_end(p, point, &end)) return point_gap_sign(span(end, point), reach);
  return line_gap_sign(piece_span(p), span(p.a, point), reach);
}

static bool piece_reaches(const Piece *p, Vec point, const Reach *reach) {
  return piece_gap_sign(*p, point, *reach) <= 0;
}

/* Whether an end of p is within reach of q. Any point of a line will do: it is only nearest if
 * the two are parallel. */
static bool ends_reach(const Piece *p, const Piece *q, const Reach *reach) {
  return piece_reaches(q, p->a, reach) || (p->ends == TWO_ENDS && piece_reaches(q, p->b, reach));
}

static bool pieces_within(const Piece *p, const Piece *q, const Reach *reach) {
  if (reach_length(*reach) == 0) return pieces_meet(*p, *q);
  if (piece_is_point(*p)) return piece_reaches(q, p->a, reach);
  if (piece_is_point(*q)) return piece_reaches(p, q->a, reach);
  return pieces_meet(*p, *q) || ends_reach(p, q, reach) || ends_reach(q, p, reach);
}

INLINE Scaled reach_scaled(Reach reach) {
  return scaled_add(scaled_difference(reach.a, -reach.b), scaled(reach.c));
}

/* |e| - reach, as a quotient that does not cancel. */
INLINE Scaled point_clearance(Span e, Reach reach) {
  if (reach_length(reach) == 0) return span_length(e);
  return scaled_div(point_gap_value(e, reach), scaled_add(span_length(e), reach_scaled(reach)));
}

/* (The distance from a point to a line) - reach, likewise. */
INLINE Scaled line_clearance(Line line, Vec point, Reach reach) {
  Span e = span(line.through, point);
  Scaled length = span_length(line.along), height = scaled_abs(cross_value(line.along, e));
  if (reach_length(reach) == 0) return scaled_div(height, length);
  Scaled sum = scaled_add(height, scaled_mul(reach_scaled(reach), length));
  return scaled_div(line_gap_value(line.along, e, reach), scaled_mul(sum, length));
}

/* How a point stands to a piece. */
typedef struct {
  double clearance; /* distance - reach, with the exact sign */
  Vec foot;         /* the piece's nearest point */
  Span away;        /* the direction from there to the point; zero if the point is on the piece */
} Approach;

static Approach piece_approach(Piece p, Vec point, Reach reach) {
  Vec foot;
  if (nearest_end(p, point, &foot)) {
    Span away = span(foot, point);
    return (Approach){unscaled_signed(point_clearance(away, reach)), foot, away};
  }
  Span u = piece_span(p);
  int side = piece_side(p, point);
  double clearance = unscaled_signed(line_clearance(piece_line(p), point, reach));
  if (side == 0) return (Approach){clearance, point, span(point, point)};
  Vec along = span_vec(u);
  if (along.x == 0 || along.y == 0) foot = point; /* the clamp does the rest, without rounding */
  else foot = piece_at(p, dot_value(u, span(p.a, point)), span_length2(u));
  return (Approach){clearance, box_clamp(piece_bounds(p), foot),
                    span_left(side > 0 ? u : span_reversed(u))};
}

#endif
