/* A filter that proves most simple rings to be simple, several times as fast as a plane sweep does.
 *
 * The edges are taken in batches of 32, with one bit of a word for each. A batch has tables of such
 * words by quantised x and y, so four look-ups find all its edges whose boxes may meet a given box.
 * Only those are tested. */
#ifndef GEOM2D_PRIMITIVE_RING_SIMPLICITY_H
#define GEOM2D_PRIMITIVE_RING_SIMPLICITY_H

#include "../base/vec.h"

/* True if it is certain that no edge meets any but its neighbours. A ring of four edges or more is
 * then simple, since an edge that doubles back along its neighbour meets another. */
INTERNAL bool ring_edges_are_disjoint(const Vec *ring, uint32_t size);

#endif
