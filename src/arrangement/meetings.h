/* Finds the pairs of edges that may meet, several times as fast as a plane sweep. It gives up if
 * that would take more than linear time.
 *
 * Two edges cross *plainly* if they do so well away from their ends. Any others that do not keep
 * well apart are in *contact*, and rings without a contact are in *general position*. "Well" is the
 * *clearance*, which is millions of roundings. So every sign is certain in plain doubles, and what
 * is built on plain crossings has room to round them. */
#ifndef GEOM2D_ARRANGEMENT_MEETINGS_H
#define GEOM2D_ARRANGEMENT_MEETINGS_H

#include "batches.h"

/* Whether cross products neither overflow nor underflow, down to a clearance of the largest
 * coordinate. */
INLINE bool has_plain_products(double magnitude) {
  return magnitude > 0x1p-400 && magnitude < 0x1p400;
}

typedef struct {
  uint32_t edges[2];
  float shares[2]; /* how far along each a plain crossing is, to within 2^-19 */
  /* 1 if the first edge goes from the second's right to its left, -1 if the other way, and 0 for a
   * contact. */
  int way;
} EdgeMeeting;

/* Adds to a list of EdgeMeeting. Returns false if it gives up, as it does after `most_contacts`. If
 * the first operand is simple, its edges are compared only where that is in doubt, and near the
 * second operand. */
INTERNAL bool find_meetings(List *meetings, Batches *b, size_t most_contacts);

/* For rings in any position: sets `meets` for each edge that may meet another, but for its two
 * neighbours, and clears it for the rest. Returns false if there are over `most` such pairs. */
INTERNAL bool rings_mark_meetings(RingsView rings, bool *meets, size_t most, Scratch *scratch);

/* Whether it is certain that no rings meet themselves or each other. */
INTERNAL bool rings_are_plainly_simple(RingsView rings, Scratch *scratch);

/* 1 if that is so, and they wind once counterclockwise round all that they enclose. -1 if
 * clockwise, and otherwise 0. If `crosses` is not NULL, it is set on finding a plain crossing. */
INTERNAL int rings_plain_turn(RingsView rings, bool *crosses, Scratch *scratch);

#endif
