/* An edge that two neighbours share, as tiles and the regions of a map do, runs once each way.
 * Such *twins* add nothing to any winding number. They are found by hashing, so that the plane
 * sweep need not see them. */
#ifndef GEOM2D_POLYGON_BOOLEAN_TWIN_EDGES_H
#define GEOM2D_POLYGON_BOOLEAN_TWIN_EDGES_H

#include "../../primitive/rings.h"

/* Adds the edges of some rings that have no twin, linked into rings again. */
INTERNAL void rings_add_uncancelled(Rings *out, RingsView rings);

#endif
