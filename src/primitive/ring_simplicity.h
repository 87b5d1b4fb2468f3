/* Proving that a ring is simple, several times as fast as a sweep does. Its edges are taken in
 * batches of a word's bits, so that four look-ups find all of a batch whose boxes may meet an
 * edge's. */
#ifndef GEOM2D_PRIMITIVE_RING_SIMPLICITY_H
#define GEOM2D_PRIMITIVE_RING_SIMPLICITY_H

#include "../base/vec.h"

/* Whether, evidently, no edge meets any but its neighbours. A ring of four edges or more is then
 * simple, since one that doubles back along its neighbour meets another. */
INTERNAL bool ring_edges_are_disjoint(const Vec *ring, uint32_t size);

#endif
