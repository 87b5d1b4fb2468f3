/* The translation that parts two overlapping shapes, when either is not convex.
 *
 * One shape is the *mover* and the other is fixed. A *move* is a translation of the mover, in the
 * units of scaled_pair.h, and it is *free* if it leaves the shapes at most touching. Two searches
 * look for the shortest free move, and a third settles for a short one if they run out of
 * budget. docs/design/penetration.md has the whole method. */
#ifndef GEOM2D_VERB_PENETRATION_TRANSLATION_H
#define GEOM2D_VERB_PENETRATION_TRANSLATION_H

#include "overlap_test.h"

typedef struct {
  Vec move;
  Vec normal; /* a direction in which they part from there */
} Translation;

/* Returns the work that one stage of a search may do: a constant `allowance`, plus enough to look
 * over the fixed shape's edges, and to go round the mover's `passes` times. */
INLINE int64_t search_budget(const ScaledPair *pair, int64_t allowance, int64_t passes) {
  enum { WORK_FOR_AN_EDGE = 32 };
  return allowance + WORK_FOR_AN_EDGE * (pair->fixed.count + passes * pair->mover.count);
}

/* An allowance that takes a few milliseconds. */
enum { SEARCH_ALLOWANCE = 1 << 20 };

typedef struct {
  Vec axis;
  double length;
} BoundsTranslation;

/* Returns the shortest move along x or y that parts the shapes' bounding boxes. It is free, so it
 * is an upper bound on the minimum translation. */
INLINE BoundsTranslation bounds_translation(const ScaledPair *pair) {
  Box own = box_grown(pair->mover.bounds, pair->radius), other = pair->fixed.bounds;
  const BoundsTranslation choices[4] = {{{1, 0}, other.max.x - own.min.x},
                                        {{-1, 0}, own.max.x - other.min.x},
                                        {{0, 1}, other.max.y - own.min.y},
                                        {{0, -1}, own.max.y - other.min.y}};
  BoundsTranslation best = choices[0];
  for (int i = 1; i < 4; i++)
    if (choices[i].length < best.length) best = choices[i];
  return best;
}

/* A quicker search for the shortest free move of a circle or a capsule, in an outline that has a
 * tree. It returns false for other shapes, if they only touch, or if its budget runs out. It
 * raises `least`, which is a lower bound on that move's length, as far as it gets. */
INTERNAL bool find_round_translation(ScaledPair *pair, Scratch *scratch, Translation *translation,
                                     double *least);

/* Finds the shortest free move, by a best-first search of the contact curves. It starts from the
 * lower bound `least`. If the budget runs out first, it raises that, and returns false. */
INTERNAL bool find_minimum_translation(OverlapTest *test, Translation *translation, double *least);

/* Returns a free move that leaves the shapes in contact, along one of 32 directions. It may
 * not be the shortest. `least` is the lower bound above. It has a budget of its own, and
 * always succeeds. */
INTERNAL Translation find_approximate_translation(OverlapTest *test, double least);

#endif
