/* Cuts a segment or polyline where it enters and leaves a solid.
 *
 * Which stretches are inside is decided exactly: by an edge walk (edge_walk.h), or by the cuts of a
 * round outline (capsule.h). Two filters come first: boxes for runs of edges that are clear of the
 * outline, and Cyrus-Beck clipping with exact signs for a small convex solid. Only the points
 * between them are rounded. */
#ifndef GEOM2D_POLYGON_LINE_CLIP_H
#define GEOM2D_POLYGON_LINE_CLIP_H

#include "../primitive/rings.h"
#include "../shape/shape.h"

/* Fills `out`, which must be open and empty, with the chains that a line falls into, in order.
 * They are inside and outside by turns; this returns whether the first is inside. The boundary is
 * inside. A stretch whose ends are or round to one point is left out, and those on each side of it
 * are one chain. It stops early once `out` has more than MAX_COUNT vertices. */
INTERNAL bool line_clip(Rings *out, const Shape *line, const Shape *solid);

#endif
