/* An order of the plane in which points that are close in the order are close in space. */
#ifndef GEOM2D_BASE_HILBERT_H
#define GEOM2D_BASE_HILBERT_H

#include "vec.h"

/* The Hilbert curve through 4 by 4 cells, in each of its four poses. An entry's index is
 * 16 * pose + 4 * x + y. It holds the cell's place on the curve, plus 16 times the pose of the
 * finer curve within that cell. */
static const uint8_t hilbert_steps[64] = {
    0,  35, 20, 5,  17, 18, 55, 6,  62, 61, 24, 9,  15, 44, 59, 10, 16, 1,  46, 31, 51, 2,
    45, 60, 4,  39, 8,  43, 21, 22, 25, 26, 42, 27, 12, 47, 41, 56, 29, 30, 38, 23, 50, 49,
    37, 52, 3,  32, 58, 57, 54, 53, 11, 40, 7,  36, 28, 13, 34, 19, 63, 14, 33, 48};

/* How far along a Hilbert curve a cell is, in a square of 2^levels cells each way. It takes two
 * levels at a step. An odd number gets one more on top, in the pose that leaves the rest alone. */
INLINE uint32_t hilbert_index(uint32_t x, uint32_t y, unsigned levels) {
  uint32_t index = 0, entry = levels % 2 * 16;
  for (unsigned shift = levels + levels % 2; shift > 0;) {
    shift -= 2;
    entry = hilbert_steps[(entry & 48) | (x >> shift & 3) << 2 | (y >> shift & 3)];
    index = index << 4 | (entry & 15);
  }
  return index;
}

/* Sorts some finite points along a Hilbert curve through their bounds. They are given as keys,
 * whose low halves are indices of `points`; the high halves are overwritten. `spare` is as long as
 * `keys`. A crowd in one cell of the curve's grid gets a curve of its own, so clusters and outliers
 * do no harm. */
INTERNAL void hilbert_sort(const Vec *points, uint64_t *keys, uint64_t *spare, size_t count);

#endif
