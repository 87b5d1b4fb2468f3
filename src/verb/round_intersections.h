/* The verb `intersections`, when one of the shapes is a circle or a capsule. */
#ifndef GEOM2D_VERB_ROUND_INTERSECTIONS_H
#define GEOM2D_VERB_ROUND_INTERSECTIONS_H

#include "../base/scratch.h"
#include "../shape/shape.h"

/* Adds the places where a round outline meets another to a list of Shape. Against straight pieces
 * their count is exact, and they are in order along those. */
INTERNAL void round_intersections(const Shape *round, const Shape *other, List *out);

#endif
