/* How a beam sets off from the boundary of solids: it is outside them, so its start is moved a few
 * roundings into the nearest gap between their blinds. */
#ifndef GEOM2D_LIGHT_BEAM_START_H
#define GEOM2D_LIGHT_BEAM_START_H

#include "../world/cast.h"

/* If a leg starts on the boundary of solids, moves its start just outside them all. Returns NONE,
 * or the first of those solids if the beam has no room to set off. */
INTERNAL ItemId leave_solids(Caster *c, Piece *leg);

#endif
