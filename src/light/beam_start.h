/* A beam that starts exactly on the boundary of solids counts as outside them. So its start is
 * moved a few roundings, in the free direction that is nearest to its heading. */
#ifndef GEOM2D_LIGHT_BEAM_START_H
#define GEOM2D_LIGHT_BEAM_START_H

#include "../world/cast.h"

/* If a segment starts on the boundary of solids, moves its start just outside them all. Returns
 * NONE, or the first of those solids if the beam has no room to set off. */
INTERNAL ItemId leave_solids(Caster *c, Piece *segment);

#endif
