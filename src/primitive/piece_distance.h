/* Distances between points, pieces and boxes, compared exactly with a *reach*: the sum of two radii
 * and a tolerance (vec.h). So these serve for circles and capsules too. */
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

/* The same as a call, for where that is quick enough. */
INTERNAL int vertex_gap_sign(const Piece *p, Vec vertex, const Reach *reach);

/* The sign of (the distance between two pieces) - reach, for a reach that is not 0. */
INTERNAL int pieces_gap_sign(const Piece *p, const Piece *q, const Reach *reach);

/* Whether the distance is at most the reach, which may be 0. */
INTERNAL bool piece_reaches(const Piece *p, Vec point, const Reach *reach);
INTERNAL bool pieces_within(const Piece *p, const Piece *q, const Reach *reach);

/* The sign of (the distance from a segment to a filled box) - reach, or 0 if plain doubles cannot
 * tell. If they overlap it is -1. */
INTERNAL int estimate_box_gap(const Piece *segment, const Box *box, double reach);

/* The way to a point from the nearest of the points t * along, for t from `low` to `high`, in plain
 * doubles. `inverse` is 1 / |along|^2. It is off by a few roundings of the two vectors. */
INLINE Vec away_from_piece(Vec point, Vec along, double inverse, double low, double high) {
  return vec_step(point, along, -clamp(vec_dot(point, along) * inverse, low, high));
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

/* The projection of a point onto a piece. */
typedef struct {
  double clearance; /* distance - reach, with the exact sign */
  Vec foot;         /* the piece's nearest point */
  Span away;        /* the direction from there to the point; zero if the point is on the piece */
} PointProjection;

INTERNAL PointProjection piece_project_point(Piece p, Vec point, Reach reach);

#endif
