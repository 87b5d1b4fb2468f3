/* Where a circle's outline meets a piece or another circle. */
#ifndef GEOM2D_PRIMITIVE_CIRCLE_H
#define GEOM2D_PRIMITIVE_CIRCLE_H

#include "piece_distance.h"

typedef struct {
  Vec centre;
  double radius;
} Circle;

/* The two places where a line can meet a circle, by the sign of the square root. */
typedef enum { ENTRY = -1, TANGENT = 0, EXIT = 1 } Root;

typedef struct {
  Root root;
  bool is_end; /* at an end of the piece */
  Vec at;
} Cut;

/* A piece's line against a circle. The offset of a root from the centre is
 * (±half_chord * u + height * (u turned left)) / length2. */
typedef struct {
  Scaled half_chord, height, length2;
} Chord;

/* Only for a line that reaches the circle. */
INLINE Chord chord_of(Line line, Vec centre, Reach reach) {
  Span e = span(centre, line.through);
  return (Chord){scaled_sqrt(scaled_negated(line_gap_value(line.along, e, reach))),
                 cross_value(line.along, e), span_length2(line.along)};
}

INLINE Scaled chord_along(const Chord *chord, Root root) {
  return root == ENTRY ? scaled_negated(chord->half_chord) : chord->half_chord;
}

/* The unit normal that points out of the circle at a root. */
INTERNAL Vec chord_normal(const Chord *chord, Span u, Root root, Scaled radius);

/* The t of a root. Of the two forms of the quadratic formula, this takes the one that adds. */
INTERNAL Scaled chord_time(const Chord *chord, Line line, Vec centre, Reach reach, Root root);

/* Finds where a piece meets a circle's outline, in order along the piece, and returns how many
 * places there are. `chord` is set if there are any, unless the piece is a point. */
INLINE int circle_cuts(Circle c, Piece p, Cut cuts[2], Chord *chord) {
  Span u = piece_span(p), start = span(p.a, c.centre), end = span(p.b, c.centre);
  Reach reach = reach_of(c.radius);
  if (span_is_zero(u)) {
    cuts[0] = (Cut){TANGENT, true, p.a};
    return point_gap_sign(start, reach) == 0;
  }
  int missing = line_gap_sign(u, start, reach);
  if (missing > 0) return 0;
  /* For each end: whether it is outside, and whether the chord's middle is ahead of it. */
  int start_out = p.ends == NO_ENDS ? 1 : point_gap_sign(start, reach);
  int after_start = p.ends == NO_ENDS ? 1 : dot_sign(u, start);
  int end_out = p.ends == TWO_ENDS ? point_gap_sign(end, reach) : 1;
  int after_end = p.ends == TWO_ENDS ? dot_sign(u, end) : -1;
  int count = 0;
  if (start_out >= 0 && after_start >= 0 && (end_out <= 0 || after_end <= 0))
    cuts[count++] = (Cut){missing ? ENTRY : TANGENT, !start_out || (!end_out && after_end >= 0),
                          start_out ? p.b : p.a};
  if (missing && end_out >= 0 && after_end <= 0 && (start_out <= 0 || after_start >= 0))
    cuts[count++] = (Cut){EXIT, !end_out || (!start_out && after_start <= 0), end_out ? p.a : p.b};
  if (count) *chord = chord_of(piece_line(p), c.centre, reach);
  for (int i = 0; i < count; i++) {
    if (cuts[i].is_end) continue;
    Scaled along = chord_along(chord, cuts[i].root);
    cuts[i].at =
        box_clamp(piece_bounds(p), point_off(c.centre, u, along, chord->height, chord->length2));
  }
  return count;
}

/* Whether a cut of p and a cut of q, on the same circle, are exactly the same place. */
INTERNAL bool cuts_coincide(Circle c, Piece p, Cut on_p, Piece q, Cut on_q);

/* Finds where the outlines of two circles with different centres meet, and returns how often. */
INTERNAL int circles_cuts(Circle a, Circle b, Vec points[2]);

#endif
