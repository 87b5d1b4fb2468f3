/* The overlay of small polygons whose edges all run along the axes, as rects and groups of tiles
 * do. It only compares coordinates, so shared edges and corners are no special case. It is a filter
 * in front of the plane sweep, and either gives the very same rings or declines. */
#ifndef GEOM2D_POLYGON_BOOLEAN_RECTILINEAR_H
#define GEOM2D_POLYGON_BOOLEAN_RECTILINEAR_H

#include "../../arrangement/winding.h"
#include "../../primitive/rings.h"

/* Fills empty rings with a region's valid boundary and returns true, or leaves them empty. It
 * declines if an edge is slanted, if there are over 128 vertices, or if the boundary touches
 * itself. The region must be by the even-odd rule. */
INTERNAL bool overlay_rectilinear(Rings *out, const RingsView operands[2], Region region);

#endif
