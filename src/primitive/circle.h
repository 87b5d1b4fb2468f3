/* Where a circle's outline meets a piece or another circle. Each such point is called a *cut*. */
#ifndef GEOM2D_PRIMITIVE_CIRCLE_H
#define GEOM2D_PRIMITIVE_CIRCLE_H

#include "piece_distance.h"

typedef geom2d_Circle Circle;

/* The two places where a line can meet a circle, by the sign of the square root. */
typedef enum { ENTRY = -1, TANGENT = 0, EXIT = 1 } Root;

/* A point that a piece shares with a round outline. */
typedef struct {
  Root root;
  bool is_end; /* at an end of the piece */
  Vec at;
} Cut;

/* The chord that a line along u cuts from a circle. `half_chord` is half its length, and `height`
 * is its signed distance from the centre, each times |u|. `length2` is |u|^2. So its ends are at
 * centre + (±half_chord * u + height * (u turned left)) / length2. */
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

INLINE Vec chord_point(const Chord *chord, Vec centre, Span u, Root root) {
  return point_off(centre, u, chord_along(chord, root), chord->height, chord->length2);
}

/* The unit normal that points out of the circle at a root. */
INTERNAL Vec chord_normal(const Chord *chord, Span u, Root root, Scaled radius);

/* The t of a root. Of the two forms of the quadratic formula, this takes the one that adds. */
INTERNAL Scaled chord_time(const Chord *chord, Line line, Vec centre, Reach reach, Root root);

/* Two signs that place an end of a piece relative to the cuts of its line with a convex outline:
 *
 *                       ENTRY     nearest    EXIT
 *                   ------(----------+---------)------>
 *   outside           1   0    -1   -1   -1    0    1
 *   approaching       1   1     1    0   -1   -1   -1
 */
typedef struct {
  int outside;     /* 0 if it is on the outline */
  int approaching; /* whether it is getting nearer to the core, or further */
} EndSigns;

/* The signs for the missing ends of a ray or a line. */
#define FAR_BEFORE ((EndSigns){1, 1})
#define FAR_AFTER ((EndSigns){1, -1})

/* Lists the cuts that lie between the ends of a piece whose line meets a convex outline, and
 * returns their count. Only a cut that is at an end gets its point. */
INLINE int cuts_between(Piece p, bool is_tangent, EndSigns start, EndSigns end, Cut cuts[2]) {
  int count = 0;
  if (start.outside >= 0 && start.approaching >= 0 && (end.outside <= 0 || end.approaching <= 0))
    cuts[count++] =
        (Cut){is_tangent ? TANGENT : ENTRY,
              !start.outside || (!end.outside && end.approaching >= 0), start.outside ? p.b : p.a};
  if (!is_tangent && end.outside >= 0 && end.approaching <= 0 &&
      (start.outside <= 0 || start.approaching >= 0))
    cuts[count++] = (Cut){EXIT, !end.outside || (!start.outside && start.approaching <= 0),
                          end.outside ? p.a : p.b};
  return count;
}

/* Finds where a piece meets a circle's outline, in order along the piece, and returns how many
 * places there are. `chord` is set if there are any, unless the piece is a point. */
INLINE int circle_cuts(Circle c, Piece p, Cut cuts[2], Chord *chord) {
  Span u = piece_span(p), from_a = span(p.a, c.centre), from_b = span(p.b, c.centre);
  Reach reach = reach_of(c.radius);
  if (span_is_zero(u)) {
    cuts[0] = (Cut){TANGENT, true, p.a};
    return point_gap_sign(from_a, reach) == 0;
  }
  int gap = line_gap_sign(u, from_a, reach);
  if (gap > 0) return 0;
  EndSigns start = FAR_BEFORE, end = FAR_AFTER;
  if (p.ends != NO_ENDS) start = (EndSigns){point_gap_sign(from_a, reach), dot_sign(u, from_a)};
  if (p.ends == TWO_ENDS) end = (EndSigns){point_gap_sign(from_b, reach), dot_sign(u, from_b)};
  int count = cuts_between(p, gap == 0, start, end, cuts);
  if (count) *chord = chord_of(piece_line(p), c.centre, reach);
  for (int i = 0; i < count; i++)
    if (!cuts[i].is_end)
      cuts[i].at = box_clamp(piece_bounds(p), chord_point(chord, c.centre, u, cuts[i].root));
  return count;
}

/* Finds where the outlines of two circles with different centres meet, and returns how often. */
INTERNAL int circles_cuts(Circle a, Circle b, Vec points[2]);

#endif
