/* The test for shapes that only touch, although no small move parts them:
 *
 *       ####+-----+####
 *       ####|     |####     a block in a slot of exactly its own width
 *       ####+-----+####
 *
 * Their outlines do not cross. So if each piece is split wherever it touches the other outline,
 * each subsegment is wholly inside the other shape, outside it, or along its outline. A sample
 * point on each side of the subsegment's middle tells which. */
#ifndef GEOM2D_VERB_PENETRATION_EXACT_FIT_H
#define GEOM2D_VERB_PENETRATION_EXACT_FIT_H

#include "piece_pair.h"

/* Whether the shapes' interiors are disjoint after a move. `contacts` is a list of PiecePair, with
 * every pair that touches then, and none may cross deeply. It is false for shapes with no area at
 * the contacts, since those have no inside to keep out of. */
INTERNAL bool is_exact_fit(ScaledPair *pair, Vec move, const List *contacts);

#endif
