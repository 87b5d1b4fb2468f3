/* A filter that finds where rings cross, several times as fast as a plane sweep, provided that they
 * are in *general position*: any two edges either cross plainly, well away from their ends, or keep
 * well apart. It declines all other rings, and those that would take it more than linear time.
 *
 * "Well" is the *clearance*, which is millions of roundings. So every sign is certain in plain
 * doubles, and what is built on the crossings has room to round them. */
#ifndef GEOM2D_ARRANGEMENT_GENERAL_POSITION_H
#define GEOM2D_ARRANGEMENT_GENERAL_POSITION_H

#include "batches.h"

/* Whether cross products neither overflow nor underflow, down to a clearance of the largest
 * coordinate. */
INLINE bool has_plain_products(double magnitude) {
  return magnitude > 0x1p-400 && magnitude < 0x1p400;
}

typedef struct {
  uint32_t edges[2];
  float shares[2]; /* how far along each it is, to within 2^-19 */
  int way; /* 1 if the first edge goes from the second's right to its left, and otherwise -1 */
} PlainCrossing;

/* Adds to a list of PlainCrossing, or returns false to decline. It finds at most `most`. If the
 * first operand is known to be simple, its edges are compared only near the second's. */
INTERNAL bool find_plain_crossings(List *crossings, Batches *b, size_t most, bool first_is_simple);

/* For rings in any position: sets `meets` for each edge that may meet another, but for its two
 * neighbours, and clears it for the rest. Returns false if there are over `most` such pairs. */
INTERNAL bool rings_mark_meetings(RingsView rings, bool *meets, size_t most, Scratch *scratch);

/* Whether it is certain that no rings meet themselves or each other. */
INTERNAL bool rings_are_plainly_simple(RingsView rings, Scratch *scratch);

/* 1 if that is so, and they wind once counterclockwise round all that they enclose. -1 if
 * clockwise, and otherwise 0. */
INTERNAL int rings_plain_turn(RingsView rings, Scratch *scratch);

#endif
