/* Resolves the crowded parts of a raw offset curve with miters or bevels, by divide and conquer.
 *
 * Where a ring has many inner corners within the distance, it has a *knot*: each of their detours
 * crosses most of the others, and nearly all of those crossings end up hidden inside the result. No
 * local rule can drop a detour, as one does for round joins, since the miter or the rectangle
 * beside it may well reach past all its neighbours.
 *
 * So the curve is cut at its detours. A run between two of them, closed by the ring's own edges, is
 * a *band*. It winds once round the rectangle of each of those edges and the wedge of each corner.
 *
 *             .------.   .--.
 *            /        \ /    \       the raw curve
 *           |          X      \
 *           |         / \      |
 *           A--------'   `-----B     the ring, from one detour's vertex to another's
 *
 * Short bands are resolved, then the unions of a few neighbours, and so on until they are wider
 * than the distance. Each level sees only the outlines that the one below has left.
 *
 * Resolving rounds, which may bend a band away from the ring and leave a crack between the two. So
 * the ring itself is added as its offset at a far smaller distance, which lies within the bands and
 * covers those cracks. */
#ifndef GEOM2D_POLYGON_OFFSET_KNOTS_H
#define GEOM2D_POLYGON_OFFSET_KNOTS_H

#include "raw_curve.h"

/* Adds rings that stand for the raw curve of a ring, which is as for raw_curve_add_ring. They wind
 * as the ring does, and at least once more round what its rectangles and wedges cover. `raw` has
 * the offset, and is working room that must be empty. Returns false if there are too many vertices.
 */
INTERNAL bool rings_add_unknotted(Rings *out, RawCurve *raw, const Vec *ring, uint32_t count);

/* Replaces the rings from `first` on by their union. Together, they must wind negatively round
 * nothing. Returns false if there are too many vertices. */
INTERNAL bool rings_unite_from(Rings *rings, uint32_t first);

#endif
