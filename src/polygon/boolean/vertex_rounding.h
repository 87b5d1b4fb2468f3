/* Overlays rings exactly, and rounds the new vertices to doubles so that the result is still valid.
 *
 * An exact crossing is seldom a double. Moving it to the nearest one bends its two edges a little,
 * and a bent edge may cross a vertex or an edge that was very near. So the rounded rings go
 * through the plane sweep again, by positive winding, over just the strip in which edges bent.
 * Nearly always that finds no crossing, and its result stands. If it finds a few, they are rounded
 * in turn. If that does not settle, the boundary is snap rounded (snap_rounding.h), which leaves
 * no crossing. */
#ifndef GEOM2D_POLYGON_BOOLEAN_VERTEX_ROUNDING_H
#define GEOM2D_POLYGON_BOOLEAN_VERTEX_ROUNDING_H

#include "../../arrangement/arrangement.h"

/* Both fill empty rings with a region of an arrangement, or fail and leave them empty. */

/* The first operand must be valid outside the strip, and the second must keep within it. Returns
 * false if the result is too large. */
INTERNAL bool overlay_operands(Rings *out, const RingsView operands[2], Region region, Strip strip);

/* For chains without bypasses. */
INTERNAL SweepOutcome overlay_chains(Rings *out, const Chains *chains, Region region, SweepLimits limits);

#endif
