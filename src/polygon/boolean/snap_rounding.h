/* Snap rounding: moves the vertices of an exact boundary to doubles so that no two edges can cross.
 * It is the last resort, since a crossing no longer goes to its nearest double.
 *
 * The usual method leads each edge through the "hot pixels" that it passes, which needs an even
 * grid. The spacing of doubles varies, so this works on the vertical lines whose x is a double.
 *
 *   1. Each edge is trimmed to the first and the last such line that it spans, and the trimmed
 *      ends of consecutive edges are joined. Each join lies between two neighbouring lines, and
 *      the joins there keep their order.
 *   2. The trimmed ends are rounded in y. With d as the most that any of them may move, an edge
 *      that passes within d above or below a vertex is bent to go through it.
 *
 * So every edge stays within d of where it was, on its own side of each vertex that it does not go
 * through. Edges may come to touch or run together, which the next plane sweep resolves exactly. */
#ifndef GEOM2D_POLYGON_BOOLEAN_SNAP_ROUNDING_H
#define GEOM2D_POLYGON_BOOLEAN_SNAP_ROUNDING_H

#include "../../arrangement/boundary.h"

/* Adds the rounded edges of a traced boundary, which has no bypasses, to operand 0. */
INTERNAL void snap_round_boundary(Chains *out, const Boundary *boundary);

#endif
