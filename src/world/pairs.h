/* Every pair that meets, among a world's items or in a plain list of segments. Pairs come out in a
 * list of uint64_t, each as first << 32 | second. */
#ifndef GEOM2D_WORLD_PAIRS_H
#define GEOM2D_WORLD_PAIRS_H

#include "sieve.h"

/* Finds the pairs of ids of which one passes sieve `a` and the other `b`, sorted by the item that
 * was added earlier and then by the other. The earlier one is first unless the sieves rule that
 * out. The world's index must not be stale. */
INTERNAL void world_pairs(const World *w, Sieve a, Sieve b, List *found);

/* Finds the pairs of segments that are no further apart than a tolerance, sorted, with the lower
 * index first. */
INTERNAL void segments_pairs(const Span *segments, uint32_t count, double tolerance, List *found);

#endif
