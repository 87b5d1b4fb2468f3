/* A biased randomised order (Amenta, Choi and Rote) in which to insert points in a triangulation:
 * in rounds of growing size, each of which follows a Hilbert curve. The randomness keeps the total
 * of triangles that are replaced linear, and the curve keeps the walk from each point to the next
 * short. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_INSERTION_ORDER_H
#define GEOM2D_POLYGON_TRIANGULATE_INSERTION_ORDER_H

#include "../../base/scratch.h"
#include "../../base/vec.h"

/* Fills `order` with the indices of one point or more. */
INTERNAL void order_for_insertion(const Vec *points, uint32_t count, uint32_t *order,
                                  Scratch *scratch);

#endif
