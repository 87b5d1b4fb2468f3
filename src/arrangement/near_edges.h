/* Chains of only those edges that a plane sweep needs to see, and bypasses for the rest (chains.h).
 * The cost of the sweep then goes by them, and not by the size of the rings.
 *
 * Both functions fill empty chains, which the batches must outlive. They return false, and the
 * chains are of no use, if too many edges are near for this to pay. */
#ifndef GEOM2D_ARRANGEMENT_NEAR_EDGES_H
#define GEOM2D_ARRANGEMENT_NEAR_EDGES_H

#include "chains.h"

/* For any rings, given a list of all their EdgeMeeting. The near edges are those and their
 * neighbours, so nothing else touches a joint. */
INTERNAL bool chains_add_meetings(Chains *c, Batches *b, const List *meetings, Region region);

/* For a first operand that is valid, but where that is in doubt. The near edges are all those in a
 * box round that place and the second operand. Each vertex outside the box is a joint or in a
 * bypass, so rings that touch out there stay as they are. */
INTERNAL bool chains_add_window(Chains *c, Batches *b, Region region);

#endif
