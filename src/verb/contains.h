/* The verb `contains`, exactly. A convex shape need only hold the other's vertices. Otherwise
 * one outline is split into subsegments where it meets the other, and each of those is located:
 * see edge_walk.h. */
#ifndef GEOM2D_VERB_CONTAINS_H
#define GEOM2D_VERB_CONTAINS_H

#include "../shape/shape.h"

/* Whether no point of b is outside a. */
INTERNAL bool shapes_contains(const Shape *a, const Shape *b, Scratch *scratch);

#endif
