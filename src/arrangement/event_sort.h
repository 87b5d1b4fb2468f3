/* Sorting points into the sweep's order: by radix on their place within their bounds, and then
 * exactly among those that share a place. Linear time is usual, and n log n is the worst. */
#ifndef GEOM2D_ARRANGEMENT_EVENT_SORT_H
#define GEOM2D_ARRANGEMENT_EVENT_SORT_H

#include "../base/scratch.h"
#include "event_point.h"

/* Fills `order` with the indices of the points. `order` has room for `count`, which is not 0. */
INTERNAL void sort_event_points(uint32_t *order, const Vec *points, uint32_t count,
                                Scratch *scratch);

#endif
