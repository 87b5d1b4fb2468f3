/* Tests whether a move is free, which is to say that it leaves the shapes at most touching.
 *
 * If it is not, the test keeps the pairs of pieces that block it (piece_pair.h), so that the search
 * can skip to the next move on the same curve that they do not block. */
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
  /* After a move that is not free: the moves along its curve stay blocked until one of these pairs
   * no longer meets. */
  const PiecePair *blockers;
  size_t blocker_count;
  /* For each sector of moves, the last pair that overlapped deeply. It often blocks the next move
   * in that sector too. */
  PiecePair recent[MOVE_SECTORS];
  uint32_t recent_bits; /* which of them are set */
  /* Of PiecePair: the pieces that touch, give or take TOUCH_TOLERANCE, after the move
   * `contacts_at`. On a grid, many curves pass through one move, and are tried there one
   * after another. */
  List contacts;
  Vec contacts_at;
  bool is_not_exact_fit; /* that move is known not to be an exact fit */
} OverlapTest;

/* The caller sets the pair's budget. */
INTERNAL void overlap_test_open(OverlapTest *test, const Shape *mover, const Shape *fixed,
                                Scratch *scratch);
INLINE void overlap_test_close(OverlapTest *test) { list_close(&test->contacts); }

/* Whether the shapes at most touch after a move on a curve. It is false once the budget has
 * run out. */
INTERNAL bool move_is_free(OverlapTest *test, const ContactCurve *curve, const CurvePoint *place);

/* Advances from the move that was just found not to be free; see advance_past_pairs. */
INLINE bool advance_past_blockers(const OverlapTest *test, const ContactCurve *curve, int heading,
                                  CurvePoint *place) {
  return advance_past_pairs(test->blockers, test->blocker_count, curve, test->pair.radius, heading,
                            place);
}

#endif
