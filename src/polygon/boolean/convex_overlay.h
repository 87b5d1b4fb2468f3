/* The overlay of two small convex rings. It is a filter in front of the plane sweep, and either
 * gives the very same rings or declines. */
#ifndef GEOM2D_POLYGON_BOOLEAN_CONVEX_OVERLAY_H
#define GEOM2D_POLYGON_BOOLEAN_CONVEX_OVERLAY_H

#include "../../arrangement/winding.h"
#include "../../primitive/rings.h"

/* Fills empty rings with a region's valid boundary and returns true, or leaves them empty. It
 * takes what convex_crossings.h does, but a symmetric difference only without ties. The region must
 * be by the even-odd rule. */
INTERNAL bool overlay_convex(Rings *out, const RingsView operands[2], Region region);

#endif
