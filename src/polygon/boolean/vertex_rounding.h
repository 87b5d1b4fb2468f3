/* From an exact arrangement to rings that are valid in doubles.
 *
 * Each crossing goes to the nearest double, and a second sweep resolves the rounded rings by
 * positive winding, over just the strip in which edges bent. Nearly always it finds no crossing,
 * and its result stands. If it finds a few, they are rounded in turn. Otherwise the boundary
 * is snapped (snap_rounding.h), which leaves none. */
#ifndef GEOM2D_POLYGON_BOOLEAN_VERTEX_ROUNDING_H
#define GEOM2D_POLYGON_BOOLEAN_VERTEX_ROUNDING_H

#include "../../arrangement/arrangement.h"

/* Both fill empty rings with a region of an arrangement, and return false if it is too large. */

/* The first operand must be valid outside the strip, and the second must keep within it. */
INTERNAL bool overlay_operands(Rings *out, const RingsView operands[2], Region region, Strip strip);

/* For chains without bypasses. */
INTERNAL bool overlay_chains(Rings *out, const Chains *chains, Region region);

#endif
