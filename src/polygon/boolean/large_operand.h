/* Makes a boolean's cost go by the edges of a large polygon that are near the other operand. */
#ifndef GEOM2D_POLYGON_BOOLEAN_LARGE_OPERAND_H
#define GEOM2D_POLYGON_BOOLEAN_LARGE_OPERAND_H

#include "../../shape/shape.h"

/* With fewer edges, there is little to spare. */
INLINE bool is_large_operand(const Shape *solid) {
  enum { FEWEST_EDGES = 128 };
  return solid->kind == GEOM2D_POLYGON && solid->outline->edges >= FEWEST_EDGES;
}

/* Returns a polygon's rings, or some in `spare` that give the same result with less work. `other`
 * is the other operand, and `keeps_far` tells whether the result has what only the polygon covers.
 *
 * If not, its excerpt near the other is enough. If so, what is far has to be searched for
 * edges that meet. So that this is done once, the polygon remembers if it is simple. */
INTERNAL RingsView large_operand_view(const Shape *polygon, const Shape *other, bool keeps_far,
                                      Rings *spare);

#endif
