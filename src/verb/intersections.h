/* The verb `intersections`: the points and overlaps that two shapes' outlines share. */
#ifndef GEOM2D_VERB_INTERSECTIONS_H
#define GEOM2D_VERB_INTERSECTIONS_H

#include "../base/scratch.h"
#include "../shape/shape.h"

/* Adds each place once to a list of Shape: a point, or the segment, ray, line or circle along which
 * the outlines run together. A point may have overflowed to an infinity. */
INTERNAL void shapes_intersections(const Shape *a, const Shape *b, List *out);

#endif
