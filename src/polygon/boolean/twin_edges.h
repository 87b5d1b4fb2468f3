/* An edge that two neighbours share, as tiles and the regions of a map do, runs once each way.
 * Such *twins* add nothing to any winding number. They are found by hashing, so that the plane
 * sweep need not see them. */
#ifndef GEOM2D_POLYGON_BOOLEAN_TWIN_EDGES_H
#define GEOM2D_POLYGON_BOOLEAN_TWIN_EDGES_H

#include "../../arrangement/chains.h"

/* Adds to operand 0 the edges of some rings that have no twin. */
INTERNAL void chains_add_uncancelled(Chains *chains, RingsView rings);

#endif
