/* An order of the plane in which points that are close in the order are close in space. */
#ifndef GEOM2D_BASE_HILBERT_H
#define GEOM2D_BASE_HILBERT_H

#include "platform.h"

/* How far along a Hilbert curve a cell is, in a square of 2^levels cells each way. */
INLINE uint32_t hilbert_index(uint32_t x, uint32_t y, unsigned levels) {
  uint32_t index = 0;
  while (levels-- > 0) {
    uint32_t right = x >> levels & 1, up = y >> levels & 1;
    index = index << 2 | (3 * right ^ up);
    /* In the two lower quarters, the curve is mirrored in one diagonal or the other. */
    uint32_t change = (x ^ y ^ (0 - right)) & (up - 1);
    x ^= change;
    y ^= change;
  }
  return index;
}

#endif
