/* The boolean operations on solids, and the parts of a polygon. Each opens `rings` and fills it
 * with a valid polygon (polygon/boolean/overlay.h), and answers API_NO if that has no area. */
#ifndef GEOM2D_API_BOOLEANS_H
#define GEOM2D_API_BOOLEANS_H

#include "../polygon/boolean/overlay.h"
#include "outlines.h"

INTERNAL Status api_combine(Call *call, const Shape *a, const Shape *b, Operation operation,
                            Rings *rings);

/* If it refuses one of the solids, `count` in the Call is its place, from 1; otherwise that is 0.
 */
INTERNAL Status api_unite(Call *call, const Shape *const *solids, uint32_t count, Rings *rings);

/* The rings come part by part, and `found` has the uint32_t count of rings up to each part's end.
 */
INTERNAL Status api_parts(Call *call, const Shape *solid, Rings *rings);

#endif
