/* The moves that one piece of the mover and one piece of the fixed shape rule out.
 *
 * The two pieces meet after a move m if m = q - p for some point p of the mover's piece and q of
 * the other. Those moves form a parallelogram, the Minkowski difference of the pieces, which a
 * round mover grows by its radius.
 *
 *                    +-----------+
 *                   /           /
 *       -----------/---x-------o-------->  a contact curve
 *                 /           /
 *                +-----------+
 *
 * If the move x is blocked by this pair, so is every move on the curve up to o. The parallelogram
 * is convex, so the search goes from x to o in one step. */
#ifndef GEOM2D_VERB_PENETRATION_PIECE_PAIR_H
#define GEOM2D_VERB_PENETRATION_PIECE_PAIR_H

#include "contact_curves.h"

typedef struct {
  ScaledPiece own, other; /* the mover's, and the fixed shape's */
} PiecePair;

/* If points a and b are on opposite sides of a piece's line, returns how far the nearer is from it,
 * times the length of the piece's `direction`. If they are on one side, it is negative. */
INLINE double straddle_depth(const ScaledPiece *piece, Vec a, Vec b) {
  double first = vec_cross(piece->direction, vec_sub(a, piece->a)),
         second = vec_cross(piece->direction, vec_sub(b, piece->a));
  return lesser(greater(first, second), -lesser(first, second));
}

/* How deeply two pieces cross after a move, to within a factor of root 2. It is about 0 if they
 * touch or are on one line, and otherwise negative. */
INLINE double crossing_depth(const ScaledPiece *own, const ScaledPiece *other, Vec move) {
  return lesser(straddle_depth(own, vec_sub(other->a, move), vec_sub(other->b, move)),
                straddle_depth(other, vec_add(own->a, move), vec_add(own->b, move)));
}

/* The distance between two pieces after a move. */
INTERNAL double pieces_distance_after(const ScaledPiece *own, const ScaledPiece *other, Vec move);

/* Whether the pieces, without any radius, come within LENGTH_ERROR_BOUND of meeting after
 * a move. */
INTERNAL bool piece_pair_may_meet(const PiecePair *pieces, Vec move);

enum { MOST_PAIR_CURVES = 8 };

/* Lists the circles and segments on which the outline of a parallelogram lies when it is grown by a
 * radius, and returns how many there are. */
INTERNAL int piece_pair_outline(const PiecePair *pieces, double radius,
                                ContactCurve outline[MOST_PAIR_CURVES]);

/* Advances `place` along a curve, with its direction (`heading` 1) or against it (-1), to where it
 * first leaves the parallelogram of one of `count` pairs. Returns false if the curve ends first. */
INTERNAL bool advance_past_pairs(const PiecePair *pairs, size_t count, const ContactCurve *curve,
                                 double radius, int heading, CurvePoint *place);

#endif
