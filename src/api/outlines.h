/* Taking rings from a caller, and giving it the polylines and polygons that a call has made. */
#ifndef GEOM2D_API_OUTLINES_H
#define GEOM2D_API_OUTLINES_H

#include "../primitive/rings.h"
#include "call.h"

#define TOO_MANY_IN_RESULT "result has " TOO_MANY_VERTICES

/* Refuses the rings in argument 1 if they have too many vertices, or one that is not finite. */
INTERNAL Status require_rings(Context *c, const geom2d_Ring *rings, size_t count);

/* Makes a shape of all of some rings, or returns GEOM2D_NO if there are none. It refuses an
 * argument if they have too many vertices, or one that has overflowed. */
INTERNAL Status give_rings(Call *call, int argument, Kind kind, const Rings *rings, Shape *made);

/* The same for rings that are known to have neither fault. */
INTERNAL Status give_polygon(Call *call, const Rings *rings, Shape *made);

/* Refills a list with `count` polygons. Each takes the rings up to its entry in `ends`, or one ring
 * if that is NULL. */
INTERNAL Status give_polygons(Call *call, const Rings *rings, const uint32_t *ends, size_t count,
                              geom2d_Shapes *polygons);

/* Refills two lists with a polyline for each chain, which go to one and the other by turns. */
INTERNAL void deal_polylines(Call *call, const Rings *chains, geom2d_Shapes *first,
                             geom2d_Shapes *second);

/* Refuses to change an outline that is only lent to the caller. */
INLINE Status require_changeable(Context *c, const Shape *s) {
  REQUIRE(c, is_for_script(c) || !shape_is_lent(s), 1,
          "this shape is lent by a world or a script: change a clone of it");
  return GEOM2D_OK;
}

/* geom2d_set, where either shape has an outline. */
INTERNAL Status set_with_outline(Context *c, Shape *s, const Shape *other);

#endif
