/* Rounding a boundary to doubles so that no two of its edges can cross: snap rounding, on vertical
 * lines. It is the last resort, since it gives up the nearest double to each crossing.
 *
 * 1. Each edge is cut back to the doubles of x that it spans, and the cut ends are joined straight
 *    across. Those joins stay between two neighbouring doubles, and keep their order there.
 * 2. The cut ends are rounded in y. With d as the most that any of them may move, an edge that
 *    passes within d above or below a vertex is bent to go through it.
 *
 * So every edge stays within d of where it was, on its own side of each vertex that it does not go
 * through. Edges may come to touch or run together, which the next sweep resolves exactly. */
#ifndef GEOM2D_POLYGON_BOOLEAN_SNAP_ROUNDING_H
#define GEOM2D_POLYGON_BOOLEAN_SNAP_ROUNDING_H

#include "../../arrangement/boundary.h"

/* Adds the rounded edges of a traced boundary, which has no bypasses, to operand 0. */
INTERNAL void snap_round_boundary(Chains *out, const Boundary *boundary);

#endif
