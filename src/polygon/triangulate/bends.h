/* Points that edges are to be bent through. An edge is known by its two ends, in either order, so
 * all the rings that have it are bent alike. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_BENDS_H
#define GEOM2D_POLYGON_TRIANGULATE_BENDS_H

#include "../../primitive/rings.h"

typedef struct {
  Span edge; /* the way that its bends are sorted */
  Vec at;
} Bend;

/* Adds to a list of Bend, unless the point is an end of the edge. */
INTERNAL void bends_add(List *bends, Span edge, Vec at);

/* How far a point is from an edge, along the axis that is more across that. It is infinite if the
 * point is past an end. */
INTERNAL double distance_beside(Span edge, Vec p);

/* Adds a copy of some rings to `out`, with the bends and without a vertex twice in a row. */
INTERNAL void rings_add_bent(Rings *out, RingsView rings, List *bends);

#endif
