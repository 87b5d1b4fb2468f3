/* Sorts the input vertices into the order in which the plane sweep meets them: by x, and then y. A
 * radix sort on their quantised coordinates comes first, and an exact sort finishes the job. Linear
 * time is usual, and n log n is the worst. */
#ifndef GEOM2D_ARRANGEMENT_EVENT_SORT_H
#define GEOM2D_ARRANGEMENT_EVENT_SORT_H

#include "../base/scratch.h"
#include "event_point.h"

/* Fills `order` with the indices of the points. `order` has room for `count`, which is not 0. */
INTERNAL void sort_event_points(uint32_t *order, const Vec *points, uint32_t count,
                                Scratch *scratch);

#endif
