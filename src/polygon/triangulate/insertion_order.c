#include "insertion_order.h"

#include "../../base/hilbert.h"
#include "../../base/sort.h"
#include "../../primitive/ring.h"
#include "half_edges.h"

/* A key is a place on the curve, and then a point's index. */
enum { POINT_BITS = 32 };
#define POINT_MASK ((UINT64_C(1) << POINT_BITS) - 1)

static Box keyed_bounds(const Vec *points, const uint64_t *keys, size_t count) {
  Box box = box_at(points[keys[0] & POINT_MASK]);
  for (size_t i = 1; i < count; i++) box = box_union(box, box_at(points[keys[i] & POINT_MASK]));
  return box;
}

/* Sorts keys along the curve. A crowd in one cell of the curve's
 * grid is sorted again on a finer grid, so clusters and outliers cost no long walks. */
static void sort_along_curve(const Vec *points, Box box, uint64_t *keys, uint64_t *spare,
                             size_t count) {
  enum { MOST_IN_CELL = 8 };
  if (vec_equal(box.min, box.max)) return;
  unsigned levels = count < 200 ? 6 : count < 4000 ? 8 : count < 100000 ? 10 : 14;
  double shrink = box_size(box) <= DBL_MAX ? 1 : 0.5; /* so that differences are finite */
  Vec corner = vec_times(box.min, shrink);
  double size = vec_max_norm(vec_sub(vec_times(box.max, shrink), corner)), unit = normalizer(size);
  double rate = ((1 << levels) - 0.5) / (size * unit);
  for (size_t i = 0; i < count; i++) {
    Vec at = vec_times(vec_sub(vec_times(points[keys[i] & POINT_MASK], shrink), corner), unit);
    uint64_t place = hilbert_index((uint32_t)(at.x * rate), (uint32_t)(at.y * rate), levels);
    keys[i] = (keys[i] & POINT_MASK) | place << POINT_BITS;
  }
  radix_sort(keys, spare, count, POINT_BITS);
  for (size_t start = 0; start + MOST_IN_CELL < count; start++) {
    size_t end = start + MOST_IN_CELL;
    if (LIKELY((keys[end] ^ keys[start]) >> POINT_BITS)) continue;
    while (end < count && (keys[end] ^ keys[start]) >> POINT_BITS == 0) end++;
    uint64_t *crowd = keys + start;
    sort_along_curve(points, keyed_bounds(points, crowd, end - start), crowd, spare, end - start);
    start = end - 1;
  }
}

INTERNAL bool points_follow_a_curve(const Vec *points, uint32_t count) {
  double length = 0;
  for (uint32_t i = 1; i < count; i++) length += vec_max_norm(vec_sub(points[i], points[i - 1]));
  return length <= 2.5 * square_root(count) * box_size(vertices_bounds(points, count));
}

/* Of each few points along the curve, one that is picked at random goes in an earlier round. */
static void deal_into_rounds(uint64_t *keys, uint32_t count, uint32_t *order) {
  enum { FEW = 8 };
  for (uint32_t state = SHUFFLE_SEED; count > 0; count /= FEW) {
    uint32_t *next = order + count / FEW, i = 0;
    for (; i + FEW <= count; i += FEW) {
      uint32_t pick = random_below(&state, FEW);
      for (uint32_t k = 0; k < FEW - 1; k++) *next++ = (uint32_t)keys[i + k + (k >= pick)];
      keys[i / FEW] = keys[i + pick];
    }
    while (i < count) *next++ = (uint32_t)keys[i++];
  }
}

INTERNAL void order_for_insertion(const Vec *points, uint32_t count, bool needs_sorting,
                                  uint32_t *order, Scratch *scratch) {
  ASSERT(count > 0);
  List memory;
  uint64_t *keys = list_open_array(&memory, scratch, (1u + needs_sorting) * sizeof *keys, count);
  for (uint32_t i = 0; i < count; i++) keys[i] = i;
  if (needs_sorting)
    sort_along_curve(points, vertices_bounds(points, count), keys, keys + count, count);
  deal_into_rounds(keys, count, order);
  list_close(&memory);
}
