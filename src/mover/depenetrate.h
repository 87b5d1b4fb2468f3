/* What a mover does about an overlap that it starts in. For near and far ways, see way_out.h.
 *
 * It takes the shortest near way. If it has none and its middle is in the open, it is *squeezed*,
 * and goes on as the largest copy of itself, about its middle, that is clear. If its middle is
 * buried, it takes the shortest way, or stays if there is none. */
#ifndef GEOM2D_MOVER_DEPENETRATE_H
#define GEOM2D_MOVER_DEPENETRATE_H

#include "cast.h"

/* Judges and reports what the mover overlaps, before a move by `by`. It goes along its way by no
 * more than half its extent or the length of the move, whichever is greater. Returns whether it is
 * out, or squeezed, and so can make that move. Otherwise it `is_embedded`. */
INTERNAL bool mover_depenetrate(Mover *m, Vec by);

/* Judges what the mover overlaps and leaves it there, to go out or along but not deeper. */
INTERNAL void mover_stay(Mover *m, Vec by);

#endif
