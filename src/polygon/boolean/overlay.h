/* Polygon overlay: boolean operations, and making valid rings from any rings.
 *
 * Rings are *valid* when, exactly as their doubles stand,
 *   - each is simple and has the inside on its left: outer rings turn left, and holes right;
 *   - no two edges cross or run together, and where rings touch, each has a vertex there;
 *   - the inside of each outer ring, less its holes, is connected.
 *
 * Every function here that fills `out` gives valid rings, with no vertex in the middle of a
 * straight edge unless rings touch there. Input vertices keep their bits, and a new one is the
 * correctly rounded crossing unless that would make edges cross.
 *
 * `out` must be open and empty, and its Scratch gives the working memory. It stays empty if the
 * result has no area. Input coordinates must be finite; rings may have any number of vertices, and
 * repeat them. A function returns false if it would need more than MAX_COUNT vertices. */
#ifndef GEOM2D_POLYGON_BOOLEAN_OVERLAY_H
#define GEOM2D_POLYGON_BOOLEAN_OVERLAY_H

#include "../../primitive/rings.h"
#include "../../shape/shape.h"

/* Which winding numbers are inside. A ring that turns left winds +1 round what it encloses. */
typedef enum { EVEN_ODD, POSITIVE_WINDING, NONZERO_WINDING } FillRule;

typedef enum { UNION, INTERSECTION, DIFFERENCE, SYMMETRIC_DIFFERENCE } Operation;

/* What some rings enclose by a fill rule. Valid rings that are put together and resolved by
 * POSITIVE_WINDING give their union. */
INTERNAL bool view_resolve(Rings *out, RingsView rings, FillRule rule);

INLINE bool rings_resolve(Rings *out, const Rings *rings, FillRule rule) {
  return view_resolve(out, rings_view(rings), rule);
}

/* An operation on two sets of rings, each of which encloses by the same fill rule. */
INTERNAL bool rings_combine(Rings *out, const Rings *a, const Rings *b, FillRule rule,
                            Operation operation);

/* What a solid covers, with chords for its arcs. It is quick for a polygon that is known to be
 * valid, or is convex. The solid's bounds must be finite. */
INTERNAL bool solid_resolve(Rings *out, const Shape *solid);

/* An operation on two solids, whose bounds must be finite. */
INTERNAL bool solids_combine(Rings *out, const Shape *a, const Shape *b, Operation operation);

/* The union of any number of solids, whose bounds must be finite. */
INTERNAL bool solids_unite(Rings *out, const Shape *solids, size_t count);

/* Copies valid rings to `out` part by part: an outer ring, and then its holes. For each part, adds
 * to `part_ends`, a list of uint32_t, the number of rings up to its end. */
INTERNAL void rings_group_parts(Rings *out, List *part_ends, const Rings *valid);

#endif
