#include "hilbert.h"

#include "doubles.h"
#include "sort.h"

static Box keyed_bounds(const Vec *points, const uint64_t *keys, size_t count) {
  Doubles low = doubles_splat(HUGE_VAL), high = doubles_splat(-HUGE_VAL);
  for (size_t i = 0; i < count; i++) {
    low = doubles_min(low, doubles_load(points + (uint32_t)keys[i]));
    high = doubles_max(high, doubles_load(points + (uint32_t)keys[i]));
  }
  return (Box){{lane_of(low, 0), lane_of(low, 1)}, {lane_of(high, 0), lane_of(high, 1)}};
}

/* Gives each key its point's cell for a high half, on a grid that has many cells for each point.
 * Returns false if all the points are equal. */
static bool place_on_curve(const Vec *points, uint64_t *keys, size_t count) {
  Box box = keyed_bounds(points, keys, count);
  if (vec_equal(box.min, box.max)) return false;
  unsigned levels = count < 200 ? 6 : count < 4000 ? 8 : count < 100000 ? 10 : 14;
  double shrink = box_size(box) <= DBL_MAX ? 1 : 0.5; /* so that differences are finite */
  Vec corner = vec_times(box.min, shrink);
  double size = vec_max_norm(vec_sub(vec_times(box.max, shrink), corner)), unit = normalizer(size);
  double rate = ((1 << levels) - 0.5) / (size * unit);
  for (size_t i = 0; i < count; i++) {
    uint32_t point = (uint32_t)keys[i];
    Vec at = vec_times(vec_sub(vec_times(points[point], shrink), corner), unit);
    uint64_t cell = hilbert_index((uint32_t)(at.x * rate), (uint32_t)(at.y * rate), levels);
    keys[i] = cell << 32 | point;
  }
  return true;
}

/* A crowd of over half the points is left for the next turn of the loop, so that the recursion's
 * depth is logarithmic. */
INTERNAL void hilbert_sort(const Vec *points, uint64_t *keys, uint64_t *spare, size_t count) {
  enum { MOST_IN_CELL = 8 };
  while (count > 1 && place_on_curve(points, keys, count)) {
    radix_sort(keys, spare, count, 32);
    size_t large_start = 0, large_count = 0;
    for (size_t start = 0; start + MOST_IN_CELL < count; start++) {
      size_t end = start + MOST_IN_CELL;
      if (LIKELY((keys[end] ^ keys[start]) >> 32)) continue;
      while (end < count && (keys[end] ^ keys[start]) >> 32 == 0) end++;
      if (end - start > count / 2) large_start = start, large_count = end - start;
      else hilbert_sort(points, keys + start, spare, end - start);
      start = end - 1;
    }
    ASSERT(large_count < count);
    keys += large_start;
    count = large_count;
  }
}
