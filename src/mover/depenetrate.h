/* Lifting a mover out of what it starts in, by the shortest way that enters nothing else.
 *
 * That way ends at the nearest point outside all the obstacles, which is the nearest point of a
 * face or an arc, or a crossing of two. The search takes in one obstacle at a time, as a simplex
 * method takes in constraints: it tries the nearest point that is outside those taken so far, and
 * takes in the obstacle that this is deepest in. A point that is in none is the answer. */
#ifndef GEOM2D_MOVER_DEPENETRATE_H
#define GEOM2D_MOVER_DEPENETRATE_H

#include "contacts.h"

/* Judges and reports what the mover overlaps, and lifts it out of those that block, if the way is
 * no longer than half its extent along that way. Otherwise it `is_embedded`. `by` is the move that
 * it is about to make. */
INTERNAL void mover_depenetrate(Mover *m, Vec by);

/* Judges what the mover overlaps and leaves it there, sunk if any of that blocks. */
INTERNAL void mover_stay(Mover *m, Vec by);

#endif
