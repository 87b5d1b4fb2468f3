/* Finds the parts of a polygon's outline that cleaning has lost: a spike, a sliver too thin for
 * doubles, or a ring that is all but a point. They must grow too, though they enclose nothing.
 * And a crack that is too thin for doubles must open when the polygon shrinks. */
#ifndef GEOM2D_POLYGON_OFFSET_LOST_OUTLINE_H
#define GEOM2D_POLYGON_OFFSET_LOST_OUTLINE_H

#include "../../primitive/rings.h"

/* Whether the valid rings of a solid may lack some of its given outline, by their lengths. A loss
 * that is too small to measure does not matter if the solid grows by more, and is otherwise
 * assumed. `magnitude` is the largest coordinate. */
INTERNAL bool outline_was_lost(RingsView given, RingsView valid, double magnitude, double distance);

/* Adds the exact border between what rings enclose and what they do not: each stretch that an odd
 * number of their edges run along, as a ring of its two ends. */
INTERNAL void rings_add_odd_edges(Rings *out, RingsView rings);

/* The edges of some rings, without their directions: a hash table with linear probing. */
typedef struct {
  const Vec *vertices;
  List slots; /* of EdgeSlot, and a power of two of them */
} EdgeSet;

/* The rings must last until the set is closed. */
INTERNAL void edge_set_open(EdgeSet *set, RingsView rings, Scratch *scratch);
INTERNAL bool edge_set_has(const EdgeSet *set, Vec a, Vec b);
INLINE void edge_set_close(EdgeSet *set) { list_close(&set->slots); }

#endif
