/* walk: a move for a character under gravity.
 *
 * On ground, it follows the boundary of the obstacles face by face, so it neither hops over a crest
 * nor needs to be snapped back down. In the air it slides, except that it gains no height from a
 * wall. */
#ifndef GEOM2D_MOVER_WALK_H
#define GEOM2D_MOVER_WALK_H

#include "ground.h"
#include "move.h"

typedef struct {
  Vec position;
  ItemId ground; /* or NONE */
  Vec normal;
} WalkEnd;

INTERNAL OWN_FRAME WalkEnd world_walk(Query *q, ItemId id, Vec by, const WalkSettings *settings,
                                      Report report);

#endif
