/* The intersection of two small convex rings, without a sweep. It is a filter: it gives the very
 * rings that overlay.h does, or else declines. */
#ifndef GEOM2D_POLYGON_BOOLEAN_CONVEX_CLIP_H
#define GEOM2D_POLYGON_BOOLEAN_CONVEX_CLIP_H

#include "../../primitive/rings.h"

/* Returns false, and leaves `out` empty, unless each operand is one such ring, no vertex is on or
 * very near the line of an edge, and the rounded result is convex. */
INTERNAL bool clip_convex(Rings *out, RingsView a, RingsView b);

#endif
