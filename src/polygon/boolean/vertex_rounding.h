/* Overlays rings exactly, and rounds the new vertices to doubles so that the result is still valid.
 *
 * An exact crossing is seldom a double. Moving it to the nearest one bends its two edges a little,
 * and a bent edge may cross a vertex or an edge that was very near. So the rounded rings go
 * through the overlay again, by positive winding, just where edges bent.
 * Nearly always that finds no crossing, and its result stands. If it finds a few, they are rounded
 * in turn. If that does not settle, the boundary is snap rounded (snap_rounding.h), which leaves
 * no crossing. */
#ifndef GEOM2D_POLYGON_BOOLEAN_VERTEX_ROUNDING_H
#define GEOM2D_POLYGON_BOOLEAN_VERTEX_ROUNDING_H

#include "../../arrangement/arrangement.h"

/* Both fill empty rings with a region of an arrangement, or fail and leave them empty. */

/* What is known of the first operand saves time, so that should be the larger. */
INTERNAL SweepOutcome overlay_operands(Rings *out, const RingsView operands[2], Region region,
                                       SweepLimits limits);

/* For chains without bypasses. */
INTERNAL SweepOutcome overlay_chains(Rings *out, const Chains *chains, Region region,
                                     SweepLimits limits);

#endif
