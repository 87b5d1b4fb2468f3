/* Whether a polygon's rings keep clear of themselves and of one another. */
#ifndef GEOM2D_SHAPE_SIMPLICITY_H
#define GEOM2D_SHAPE_SIMPLICITY_H

#include "shape.h"

/* Only a polygon of one ring and at most this many edges is tested unasked, for the speed of other
 * calls. In a larger one the test itself could be slow. */
INLINE bool is_quick_to_test(const Outline *o) {
  enum { MOST_EDGES = 512 };
  return o->rings == 1 && o->edges <= MOST_EDGES;
}

/* The answer is remembered, unless other threads may be reading the polygon. */
INTERNAL bool polygon_is_simple(const Shape *polygon);

#endif
