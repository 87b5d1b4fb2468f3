/* A fast path for the intersection of two small convex rings, without a plane sweep. It either
 * gives the very same rings that the sweep would, or declines. */
#ifndef GEOM2D_POLYGON_BOOLEAN_CONVEX_CLIP_H
#define GEOM2D_POLYGON_BOOLEAN_CONVEX_CLIP_H

#include "../../primitive/rings.h"

/* Fills `out` and returns true if each operand is one convex ring of up to 32 vertices, no vertex
 * is on or very near the line of an edge, and the rounded result is convex. Otherwise it returns
 * false, and leaves `out` empty. */
INTERNAL bool clip_convex(Rings *out, RingsView a, RingsView b);

#endif
