/* `contains`, where the container is a polyline or a polygon. */
#ifndef GEOM2D_VERB_OUTLINE_CONTAINS_H
#define GEOM2D_VERB_OUTLINE_CONTAINS_H

#include "../shape/shape.h"

/* For a bounded `b` without a radius. */
INTERNAL bool outline_contains(const Shape *a, const Shape *b, Scratch *scratch);

#endif
