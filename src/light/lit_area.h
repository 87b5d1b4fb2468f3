/* From an envelope to the polygon that it encloses. Bearings only put the walls in order: each
 * vertex is an end of a wall, a crossing of two, or where the line of sight past an end meets a
 * wall. */
#ifndef GEOM2D_LIGHT_LIT_AREA_H
#define GEOM2D_LIGHT_LIT_AREA_H

#include "sight.h"

/* Fills a list of Vec with at least three vertices, in order of bearing. It uses up the envelope.
 */
INTERNAL void trace_lit_area(const Sight *sight, List *steps, List *out);

#endif
