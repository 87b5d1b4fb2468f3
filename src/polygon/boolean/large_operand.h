/* Makes a boolean's cost go by the edges of a large polygon that are near the other operand. */
#ifndef GEOM2D_POLYGON_BOOLEAN_LARGE_OPERAND_H
#define GEOM2D_POLYGON_BOOLEAN_LARGE_OPERAND_H

#include "../../arrangement/winding.h"
#include "../../shape/shape.h"

/* With fewer edges, there is little to spare. */
INLINE bool is_large_operand(const Shape *solid) {
  enum { FEWEST_EDGES = 128 };
  return solid->kind == GEOM2D_POLYGON && solid->outline->edges >= FEWEST_EDGES;
}

/* Takes the rings of two solids, of which one is large, and changes those of the larger so that a
 * region comes out the same with less work. It may use that operand's `spare` rings.
 *
 * If the region has nothing that only that operand covers, its excerpt near the other is enough. If
 * it has, the far edges must be searched for any that meet. So that this is done only once, the
 * polygon remembers whether it is simple. */
INTERNAL void narrow_large_operand(RingsView operands[2], const Shape *a, const Shape *b,
                                   Region region, Rings spare[2]);

#endif
