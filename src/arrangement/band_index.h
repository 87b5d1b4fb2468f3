/* Finds the edges of one batch whose boxes may meet a given box, in four look-ups. The batch's
 * bounds are cut into bands on each axis, and before[band][axis] has a bit for each point that lies
 * in an earlier band. */
#ifndef GEOM2D_ARRANGEMENT_BAND_INDEX_H
#define GEOM2D_ARRANGEMENT_BAND_INDEX_H

#include "batches.h"

enum { BANDS_FOR_A_POINT = 2, MOST_BANDS = BANDS_FOR_A_POINT * (BATCH_EDGES + 1) };

typedef struct {
  Doubles low, high, scale;
  uint32_t first; /* the batch's first point */
  uint64_t edges, before[MOST_BANDS + 1][2];
} BandIndex;

typedef struct {
  uint8_t x, y;
} Band;

/* Adding 2^52 leaves the nearest whole number in the lowest bits. */
ALWAYS_INLINE Band band_of(const BandIndex *index, Doubles point) {
  Doubles whole =
      doubles_add(doubles_mul(doubles_sub(point, index->low), index->scale), doubles_splat(0x1p52));
  return (Band){(uint8_t)bits_of(lane_of(whole, 0)), (uint8_t)bits_of(lane_of(whole, 1))};
}

/* Indexes a batch, and gives each point's band. */
INLINE void band_index_fill(BandIndex *index, const Batches *b, uint32_t batch, Band *bands) {
  const Box *bounds = &b->nodes[b->leaves + batch];
  const Vec *points = batch_points(b, batch);
  uint32_t size = batch_size(b, batch), count = BANDS_FOR_A_POINT * size;
  index->low = doubles_load(&bounds->min);
  index->high = doubles_load(&bounds->max);
  Doubles extent = doubles_max(doubles_sub(index->high, index->low), doubles_splat(0x1p-900));
  index->scale = doubles_div(doubles_splat(count - 1), extent);
  index->first = batch * BATCH_EDGES;
  index->edges = b->batches[batch].edges;
  memset(index->before, 0, (count + 1) * sizeof *index->before);
  uint64_t bit = 1;
  for (uint32_t i = 0; i < size; i++, bit *= 2) {
    Band band = bands[i] = band_of(index, doubles_load(points + i));
    index->before[band.x + 1][0] |= bit;
    index->before[band.y + 1][1] |= bit;
  }
  for (uint64_t band = 1, in_x = 0, in_y = 0; band <= count; band++) {
    index->before[band][0] = in_x |= index->before[band][0];
    index->before[band][1] = in_y |= index->before[band][1];
  }
}

/* The edges that lie wholly to each side of a point. */
typedef struct {
  uint64_t left, right, below, above;
} EdgesAround;

/* The edges that have both their ends among some points. */
INLINE uint64_t edges_among(uint64_t points) { return points & points >> 1; }

ALWAYS_INLINE EdgesAround edges_around(const BandIndex *index, Band band) {
  return (EdgesAround){
      edges_among(index->before[band.x][0]), edges_among(~index->before[band.x + 1][0]),
      edges_among(index->before[band.y][1]), edges_among(~index->before[band.y + 1][1])};
}

/* The edges that may meet a box, given those around two opposite corners of it. */
ALWAYS_INLINE uint64_t edges_meeting(EdgesAround a, EdgesAround b) {
  return ~((a.left & b.left) | (a.right & b.right) | (a.below & b.below) | (a.above & b.above));
}

#endif
