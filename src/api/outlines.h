/* Making the outline of a polyline or polygon, in memory that the front end supplies and keeps.
 *
 * From a caller's vertices: api_outline_open, then api_outline_add for each vertex and
 * api_outline_end_ring after each ring, then api_outline_finish. From the Rings that another call
 * has made: api_outline_from_rings. */
#ifndef GEOM2D_API_OUTLINES_H
#define GEOM2D_API_OUTLINES_H

#include "../primitive/rings.h"
#include "call.h"

#define TOO_MANY_VERTICES "more than 2^26 vertices"

/* The memory that an outline takes. Both counts are at most MAX_COUNT. */
INTERNAL size_t api_outline_bytes(Kind kind, uint32_t vertices, uint32_t rings);

INTERNAL Outline *api_outline_open(void *memory, Kind kind, uint32_t vertices, uint32_t rings);
INTERNAL Status api_outline_add(Call *call, Outline *o, double x, double y);

/* Ends a ring to which `given` vertices were added. Too few are refused in the first ring, and
 * dropped in a hole, since real data has such. */
INTERNAL Status api_outline_end_ring(Call *call, Outline *o, uint32_t given);
INTERNAL Status api_outline_finish(Call *call, Outline *o);

/* API_YES if rings can make an outline, API_NO if there are none, and a refusal if there are too
 * many vertices or one has overflowed. A call that makes rings ends with this. */
INTERNAL Status outcome_of_rings(Call *call, int culprit, const Rings *rings);

/* Makes an outline of `count` rings from number `first` on, in api_outline_bytes of memory. */
INTERNAL Status api_outline_from_rings(Call *call, void *memory, Kind kind, const Rings *rings,
                                       uint32_t first, uint32_t count);

/* Opens `rings`, and fills it with a slice of a disc. */
INTERNAL Status api_sector(Call *call, double x, double y, double r, double angle, double spread,
                           Rings *rings);

/* A copy of a shape's outline, and the memory that it takes. */
INTERNAL size_t api_clone_bytes(const Shape *s);
INTERNAL Outline *api_clone(void *memory, const Shape *s);

/* Makes a shape like another of its kind, in its own memory. API_NO if that will not do, as their
 * outlines differ in size. */
INTERNAL Status api_refill(Shape *s, const Shape *from);

#endif
