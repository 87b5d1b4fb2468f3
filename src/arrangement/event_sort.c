#include "event_sort.h"

#include "../base/sort.h"
#include "../primitive/ring.h"

static int point_pointer_order(const void *a, const void *b) {
  return vec_compare(**(const Vec *const *)a, **(const Vec *const *)b);
}

OUT_OF_LINE void sort_points_by_merging(uint32_t *order, const Vec *points, uint32_t count,
                                        Scratch *scratch) {
  List list;
  const Vec **pointers = list_open_array(&list, scratch, sizeof(const Vec *), count);
  for (; list.count < count; list.count++) pointers[list.count] = points + order[list.count];
  list_sort(&list, point_pointer_order);
  for (uint32_t i = 0; i < count; i++) order[i] = (uint32_t)(pointers[i] - points);
  list_close(&list);
}

/* Finishes an order that is nearly right, by insertion sort. If that takes more than a few moves
 * for each point, it changes to a merge sort. */
static void sort_points_exactly(uint32_t *order, const Vec *points, uint32_t count,
                                Scratch *scratch) {
  enum { MOVES_FOR_A_POINT = 8 };
  size_t moves = 0;
  for (uint32_t i = 1; i < count; i++) {
    uint32_t point = order[i], at = i;
    for (; at > 0 && vec_precedes(points[point], points[order[at - 1]]); at--)
      order[at] = order[at - 1];
    order[at] = point;
    moves += i - at;
    if (moves > MOVES_FOR_A_POINT * (size_t)count) {
      sort_points_by_merging(order, points, count, scratch);
      return;
    }
  }
}

/* A key is the quantised x, then a coarsely quantised y, and then the point's index. The y orders
 * the points of a grid, which share their x. */
INTERNAL void sort_event_points(uint32_t *order, const Vec *points, uint32_t count,
                                Scratch *scratch) {
  enum { MOST_INSERTED = 20 };
  if (count <= MOST_INSERTED) {
    for (uint32_t i = 0; i < count; i++) order[i] = i;
    sort_points_exactly(order, points, count, scratch);
    return;
  }
  unsigned digit = count < 200 ? 7 : count < 800 ? 9 : 11;
  unsigned y_bits = count > UINT32_C(1) << 20 ? 0 : digit - 1, x_bits = y_bits ? 2 * digit : 32;
  Box bounds = vertices_bounds(points, count);
  Buckets x = buckets_across(bounds.min.x, bounds.max.x, x_bits);
  Buckets y = buckets_across(bounds.min.y, bounds.max.y, y_bits);
  List memory;
  uint64_t *keys = list_open_array(&memory, scratch, sizeof *keys, 2 * (size_t)count);
  for (uint32_t i = 0; i < count; i++)
    keys[i] = (uint64_t)(bucket_of(x, points[i].x) << y_bits | bucket_of(y, points[i].y)) << 32 | i;
  radix_sort(keys, keys + count, count, 32);
  for (uint32_t i = 0; i < count; i++) order[i] = (uint32_t)keys[i];
  list_close(&memory);
  sort_points_exactly(order, points, count, scratch);
}
