/* The overlay of rings in general position (general_position.h), by Weiler and Atherton's method:
 * walk along a ring, and change to another where they cross. It is a filter in front of the plane
 * sweep, and either gives the very same rings or declines. It skips that one's fixed costs, and
 * copies the stretch between two crossings in one piece. */
#ifndef GEOM2D_POLYGON_BOOLEAN_RING_WALK_H
#define GEOM2D_POLYGON_BOOLEAN_RING_WALK_H

#include "../../arrangement/winding.h"
#include "../../primitive/rings.h"

/* Fills empty rings with a region's valid boundary and returns true, or leaves them empty. It is
 * quicker if the first operand is known to be simple: no edge of it meets any but its neighbours.
 */
INTERNAL bool overlay_by_walking(Rings *out, const RingsView operands[2], Region region,
                                 bool first_is_simple);

#endif
