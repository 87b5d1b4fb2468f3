/* Two searches for a move that leaves two shapes touching. Moves are in the pair's scale. */
#ifndef GEOM2D_VERB_PENETRATION_TRANSLATION_H
#define GEOM2D_VERB_PENETRATION_TRANSLATION_H

#include "overlap_test.h"

typedef struct {
  Vec move;
  Vec normal; /* a direction in which they part from there */
} Translation;

/* The work that one stage of a search may do. Besides its `allowance`, that is enough to look over
 * a large fixed shape, and to pass round a large mover some number of times. */
INLINE int64_t search_budget(const ScaledPair *pair, int64_t allowance, int64_t passes) {
  return allowance + 32 * (pair->fixed.count + passes * pair->mover.count);
}

/* An allowance that takes a few milliseconds. */
enum { SEARCH_ALLOWANCE = 1 << 20 };

typedef struct {
  Vec axis;
  double length;
} BoundsTranslation;

/* The shortest move along an axis that parts the shapes' bounds. No way out is longer. */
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

/* Finds the shortest way out, by a best-first search of the contact curves. If the budget runs out
 * first, it returns false, and leaves in `least` a length that no way out is shorter than. */
INTERNAL bool find_minimum_translation(OverlapTest *test, Translation *translation, double *least);

/* Finds a near way out along one of 32 directions. It has a budget of its own, and always succeeds.
 */
INTERNAL Translation find_approximate_translation(OverlapTest *test, double least);

#endif
