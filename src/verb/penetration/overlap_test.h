/* Trying a move: whether it leaves the shapes at most touching and, if not, where on its curve the
 * next one that might is. */
#ifndef GEOM2D_VERB_PENETRATION_OVERLAP_TEST_H
#define GEOM2D_VERB_PENETRATION_OVERLAP_TEST_H

#include "piece_pair.h"

enum { QUADRANT_SECTORS = 4, MOVE_SECTORS = 4 * QUADRANT_SECTORS };

/* Numbers the directions of moves, from 0 to MOVE_SECTORS - 1. */
INLINE unsigned move_sector(Vec move) {
  double x = fabs(move.x), y = fabs(move.y);
  unsigned slant =
      y > 0 ? (unsigned)lesser(QUADRANT_SECTORS * y / (x + y), QUADRANT_SECTORS - 1) : 0;
  return 4 * slant + 2u * (move.x < 0) + (move.y < 0);
}

typedef struct {
  ScaledPair pair;
  /* The last move that failed stays blocked until one of these ends. */
  const PiecePair *blockers;
  size_t blocker_count;
  /* The last deep clash for moves in each direction, which often rules out the next move too. */
  PiecePair recent[MOVE_SECTORS];
  uint32_t recent_bits; /* which of them are set */
  /* Of PiecePair: the pieces that touch, give or take TOUCH_TOLERANCE, after the move
   * `contacts_at`. On a grid, many curves pass through one move, and are tried there one after
   * another. */
  List contacts;
  Vec contacts_at;
  bool is_not_exact_fit; /* that move is known not to be a snug fit */
} OverlapTest;

/* The caller sets the pair's budget. */
INTERNAL void overlap_test_open(OverlapTest *test, const Shape *mover, const Shape *fixed,
                                Scratch *scratch);
INLINE void overlap_test_close(OverlapTest *test) { list_close(&test->contacts); }

/* Whether the shapes at most touch at a place. It is false once the budget has run out. */
INTERNAL bool move_is_free(OverlapTest *test, const ContactCurve *curve, const CurvePoint *place);

/* Walks on from the place that was just found not to be free; see advance_past_pairs. */
INLINE bool advance_past_blockers(const OverlapTest *test, const ContactCurve *curve, int heading,
                                  CurvePoint *place) {
  return advance_past_pairs(test->blockers, test->blocker_count, curve, test->pair.radius, heading,
                            place);
}

#endif
