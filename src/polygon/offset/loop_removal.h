/* Removes local loops from a raw offset curve with round joins, while the curve is being built.
 *
 * The true offset is the path of the centre of a disc that rolls along the ring. Such a disc cannot
 * enter a dent that is narrower than itself:
 *
 *                   .--.
 *       -----------(  c )----------   the path of the centre
 *       ________    '--'    ________
 *               '--.    .--'          the ring
 *                   '--'
 *
 * The raw curve does follow every edge of the dent, and makes a loop that only the overlay would
 * remove. So at each inner corner, parts are taken off the end of the curve, back to the point c
 * where the disc first touches the new edge. As in Graham's scan, each part is dropped at most
 * once, so the time is linear.
 *
 * The loop that is dropped lies within the distance of the edge, so nothing outside the offset
 * changes. Nothing inside it loses its last winding either, provided that the disc at c is clear of
 * the edges whose parts are dropped, and that those edges are concave: then any point is at least
 * as near to what is kept as to what is dropped. Both are checked, and if one fails the corner
 * keeps its detour. Crossings between distant parts of the curve are left to the overlay. */
#ifndef GEOM2D_POLYGON_OFFSET_LOOP_REMOVAL_H
#define GEOM2D_POLYGON_OFFSET_LOOP_REMOVAL_H

#include "raw_curve.h"

/* Where the disc touches the new edge: along its side, or at its far end. */
typedef enum { NO_CONTACT, ON_SIDE, ON_END } DiscContactKind;

/* Returns how far rounding error may misplace the disc along a ring, as a share of the distance. It
 * is 0 if the distance is too small beside the coordinates for loops to be removed at all. */
INTERNAL double loop_removal_margin(const RawCurve *raw, const Vec *ring, uint32_t count);

/* Shortens a raw curve to where the disc first touches the next edge, and leaves its tip and
 * direction there. It goes back no further than an INNER_CORNER. If it returns NO_CONTACT, nothing
 * has changed. */
INTERNAL DiscContactKind remove_local_loop(RawCurve *raw, const InputEdge *edge, double margin);

#endif
