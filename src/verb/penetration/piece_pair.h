/* One piece of each shape, seen as an obstacle among the moves. The moves at which the two meet
 * form a parallelogram, which a round mover grows by its radius. It is convex, so a walk along a
 * curve gets past it in one step. */
#ifndef GEOM2D_VERB_PENETRATION_PIECE_PAIR_H
#define GEOM2D_VERB_PENETRATION_PIECE_PAIR_H

#include "contact_curves.h"

typedef struct {
  ScaledPiece own, other; /* the mover's, and the fixed shape's */
} PiecePair;

/* How far the ends of a span reach to both sides of a piece's line; negative if they do not. */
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

/* Whether the pieces, with no radius, come within the noise of one another after a move. */
INTERNAL bool piece_pair_may_meet(const PiecePair *pieces, Vec move);

/* Walks a curve from a place, in the direction of its way (`heading` 1) or against it (-1), to the
 * first place where one of `count` clashes ends. Returns false if the curve ends first. */
INTERNAL bool advance_past_pairs(const PiecePair *pairs, size_t count, const ContactCurve *curve,
                                 double radius, int heading, CurvePoint *place);

#endif
