/* From an envelope to the visibility polygon. Angles only put the occluders in order.
 *
 * Each vertex is an end of an occluder, or a crossing of two, or the point at which the line of
 * sight past an end meets the occluder behind. */
#ifndef GEOM2D_LIGHT_VISIBILITY_POLYGON_H
#define GEOM2D_LIGHT_VISIBILITY_POLYGON_H

#include "occluder_set.h"

/* Fills a list of Vec with 3 or more vertices, in order of angle. It overwrites the envelope. */
INTERNAL void trace_visibility_polygon(const OccluderSet *set, List *intervals, List *out);

#endif
