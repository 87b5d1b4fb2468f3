#include "insertion_order.h"

#include "../../base/hilbert.h"
#include "../../base/sort.h"
#include "../../primitive/ring.h"
#include "half_edges.h"

/* A key is a round, then a place on the curve, then a point's index. */
enum { POINT_BITS = 28, CURVE_BITS = 32, FINAL_ROUND = 15 };
#define POINT_MASK ((UINT64_C(1) << POINT_BITS) - 1)

static Box keyed_bounds(const Vec *points, const uint64_t *keys, size_t count) {
  Box box = box_at(points[keys[0] & POINT_MASK]);
  for (size_t i = 1; i < count; i++) box = box_union(box, box_at(points[keys[i] & POINT_MASK]));
  return box;
}

/* Sorts keys by their rounds, and within each along the curve. A crowd in one cell of the curve's
 * grid is sorted again on a finer grid, so clusters and outliers cost no long walks. */
static void sort_along_curve(const Vec *points, Box box, uint64_t *keys, uint64_t *spare,
                             size_t count) {
  enum { MOST_IN_CELL = 16 };
  if (vec_equal(box.min, box.max)) return;
  unsigned levels = count < 200 ? 6 : count < 4000 ? 8 : count < 100000 ? 10 : 14;
  double shrink = box_size(box) <= DBL_MAX ? 1 : 0.5; /* so that differences are finite */
  Vec corner = vec_times(box.min, shrink);
  double size = vec_max_norm(vec_sub(vec_times(box.max, shrink), corner)), unit = normalizer(size);
  double rate = ((1 << levels) - 0.5) / (size * unit);
  for (size_t i = 0; i < count; i++) {
    Vec at = vec_times(vec_sub(vec_times(points[keys[i] & POINT_MASK], shrink), corner), unit);
    uint64_t place = hilbert_index((uint32_t)(at.x * rate), (uint32_t)(at.y * rate), levels);
    keys[i] = (keys[i] & ~((uint64_t)UINT32_MAX << POINT_BITS)) |
              place << (POINT_BITS + CURVE_BITS - 2 * levels);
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

/* Seven points in eight go in the last round, seven in eight of the rest in the one before... */
INTERNAL void order_for_insertion(const Vec *points, uint32_t count, uint32_t *order,
                                  Scratch *scratch) {
  ASSERT(count > 0 && count <= POINT_MASK);
  List memory;
  uint64_t *keys = list_open_array(&memory, scratch, 2 * sizeof *keys, count);
  uint32_t state = SHUFFLE_SEED;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t chance = random_below(&state, UINT32_C(1) << 30) | UINT32_C(1) << 30;
    keys[i] = (uint64_t)(FINAL_ROUND - lowest_bit(chance) / 3) << (CURVE_BITS + POINT_BITS) | i;
  }
  sort_along_curve(points, vertices_bounds(points, count), keys, keys + count, count);
  for (uint32_t i = 0; i < count; i++) order[i] = (uint32_t)(keys[i] & POINT_MASK);
  list_close(&memory);
}
