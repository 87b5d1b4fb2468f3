/* A biased randomised order (Amenta, Choi and Rote) in which to insert points in a triangulation:
 * in rounds of growing size, each of which follows a curve. The randomness keeps the total of
 * triangles that are replaced linear, and the curve keeps the walk from each point to the next
 * short. It is a Hilbert curve, unless the points come along a curve already, as an outline's do.
 */
#ifndef GEOM2D_POLYGON_TRIANGULATE_INSERTION_ORDER_H
#define GEOM2D_POLYGON_TRIANGULATE_INSERTION_ORDER_H

#include "../../base/scratch.h"
#include "../../base/vec.h"

/* Whether the way through some points in their own order is about as short as a Hilbert curve
 * through their bounds would be. That is only a hint: among clusters, it may still wander far. */
INTERNAL bool points_follow_a_curve(const Vec *points, uint32_t count);

/* Fills `order` with the indices of one point or more. */
INTERNAL void order_for_insertion(const Vec *points, uint32_t count, bool needs_sorting,
                                  uint32_t *order, Scratch *scratch);

#endif
