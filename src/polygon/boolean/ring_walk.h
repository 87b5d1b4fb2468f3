/* The overlay of rings in general position (meetings.h), by Weiler and Atherton's method:
 * walk along a ring, and change to another where they cross. It is a filter in front of the plane
 * sweep, and either gives the very same rings or declines. It skips that one's fixed costs, and
 * copies the stretch between two crossings in one piece. */
#ifndef GEOM2D_POLYGON_BOOLEAN_RING_WALK_H
#define GEOM2D_POLYGON_BOOLEAN_RING_WALK_H

#include "../../arrangement/meetings.h"

/* Fills empty rings with a region's valid boundary, in no order, and returns true; or leaves them
 * empty. It takes a list of all the batches' EdgeMeeting. */
INTERNAL bool overlay_by_walking(Rings *out, Batches *b, const List *meetings, Region region);

#endif
