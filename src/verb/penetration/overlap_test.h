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
  const Clash *blockers;
  size_t blocker_count;
  /* The last deep clash for moves in each direction, which often rules out the next move too. */
  Clash recent[MOVE_SECTORS];
  uint32_t recent_bits; /* which of them are set */
  /* Of Clash: the pieces that touch, give or take DEEP, after the move `contacts_at`. On a grid,
   * many curves pass through one move, and are tried there one after another. */
  List contacts;
  Vec contacts_at;
  bool is_loose; /* that move is known not to be a snug fit */
} MoveTrial;

/* The caller sets the pair's budget. */
INTERNAL void trial_open(MoveTrial *trial, const Shape *mover, const Shape *fixed,
                         Scratch *scratch);
INLINE void trial_close(MoveTrial *trial) { list_close(&trial->contacts); }

/* Whether the shapes at most touch at a stop. It is false once the budget has run out. */
INTERNAL bool trial_is_free(MoveTrial *trial, const ContactCurve *curve, const CurveStop *stop);

/* Walks on from the stop that was just found not to be free; see pass_clashes. */
INLINE bool trial_pass(const MoveTrial *trial, const ContactCurve *curve, int heading,
                       CurveStop *stop) {
  return pass_clashes(trial->blockers, trial->blocker_count, curve, trial->pair.radius, heading,
                      stop);
}

#endif
