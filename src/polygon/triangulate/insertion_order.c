#include "insertion_order.h"

#include "../../base/hilbert.h"
#include "../../primitive/ring.h"
#include "half_edges.h"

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
  if (needs_sorting) hilbert_sort(points, keys, keys + count, count);
  deal_into_rounds(keys, count, order);
  list_close(&memory);
}
