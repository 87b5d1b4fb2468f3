/* Cutting the inner corners of a round raw curve short, by rolling a disc along the ring.
 *
 * The true offset is where the centre of a disc goes as it rolls along the ring, and a disc rolls
 * over any dent that is too narrow for it. So when an edge turns into the disc's way, the raw curve
 * is wound back to where the disc first meets that edge. As in Graham's scan, each part is dropped
 * at most once, and all the time is linear.
 *
 * The loop that is dropped lies within the distance of the edge, so nothing outside the offset
 * changes. Nothing inside it loses its last winding either, provided that the disc is clear of all
 * that it rolls over, and that this lies in a dent: then any point is at least as near to what is
 * kept as to what is dropped. Both are checked, and if one fails the corner keeps its detour.
 * Crossings between distant parts of the raw curve are left to the overlay. */
#ifndef GEOM2D_POLYGON_OFFSET_LOOP_REMOVAL_H
#define GEOM2D_POLYGON_OFFSET_LOOP_REMOVAL_H

#include "raw_curve.h"

/* Where on an edge the disc comes to rest. */
typedef enum { NO_CONTACT, ON_SIDE, ON_END } DiscContactKind;

/* How far rounding may misplace the disc along a ring, as a share of the distance. It is 0 if the
 * distance is too small beside the coordinates for a disc to be placed at all. */
INTERNAL double loop_removal_margin(const RawCurve *raw, const Vec *ring, uint32_t count);

/* Winds a raw curve back to where the disc meets the next edge, and leaves the tip and the
 * direction there. With NO_CONTACT, nothing has changed. It goes back no further than an
 * INNER_CORNER. */
INTERNAL DiscContactKind remove_local_loop(RawCurve *raw, const InputEdge *edge, double margin);

#endif
