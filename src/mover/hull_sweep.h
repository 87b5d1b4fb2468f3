/* The filter in front of a sweep: Hulls, in plain doubles (hull_cast.h). Among many pieces,
 * it vouches only for a sweep that starts in nothing, and then plainly misses or plainly meets one
 * surface. No rule for seams, corners or overlaps bears on such a one, so it needs no Mover. */
#ifndef GEOM2D_MOVER_HULL_SWEEP_H
#define GEOM2D_MOVER_HULL_SWEEP_H

#include "../primitive/hull_cast.h"
#include "../primitive/piece_raycast.h"
#include "../world/query.h"

/* Against one shape of any kind. */
INTERNAL CastOutcome hull_sweep(const Shape *mover, Vec by, const Shape *obstacle,
                                Collision *collision);

/* Against one piece of a shape, or the WHOLE, as it would be met among others. Returns whether that
 * is a sure hit. */
INTERNAL bool hull_sweep_piece(const Shape *mover, Vec by, const Shape *obstacle, uint32_t piece,
                               Collision *collision);

/* Among the items of a world that pass the query's filter. Gives the item of a hit too. */
INTERNAL CastOutcome hull_sweep_world(Query *q, const Shape *mover, Vec by, Collision *collision,
                                      ItemId *id);

#endif
