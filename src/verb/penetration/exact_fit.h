/* Whether shapes that no tiny step can part still only touch, as a block does in a slot of its own
 * width. Their outlines do not cross, so each subsegment between two contacts is wholly inside the
 * other shape, outside it, or along it. A point to each side of the subsegment's middle tells
 * which.
 */
#ifndef GEOM2D_VERB_PENETRATION_EXACT_FIT_H
#define GEOM2D_VERB_PENETRATION_EXACT_FIT_H

#include "piece_pair.h"

/* `contacts` is a list of PiecePair, with every pair of pieces that touch after the move. None may
 * cross deeply. Shapes with no area there never fit snugly: they have no sides to keep to. */
INTERNAL bool is_exact_fit(ScaledPair *pair, Vec move, const List *contacts);

#endif
