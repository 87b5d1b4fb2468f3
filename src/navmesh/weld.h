/* Closes the gaps in a free space that are only rounding (world/seam.h), so that tiles which were
 * scaled or turned are one wall to a body of no size.
 *
 * Any gap has a vertex that is within rounding of a wall, on the wall's free side. The sliver of a
 * triangle between the two is taken out of the space, which bends the wall to touch the vertex. A
 * crack between two tiles is covered by four such slivers. No vertex moves. */
#ifndef GEOM2D_NAVMESH_WELD_H
#define GEOM2D_NAVMESH_WELD_H

#include "../primitive/rings.h"

/* The rings stay valid. Returns false if they would need too many vertices. */
INTERNAL bool weld_gaps(Rings *space);

#endif
