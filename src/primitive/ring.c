#include "ring.h"

/* Two vertices at a time, since each comparison waits for the one before. */
INTERNAL Box vertices_bounds(const Vec *vertices, uint32_t count) {
  Doubles low = doubles_load(vertices + count - 1), high = low;
  for (uint32_t i = 0; i + 1 < count; i += 2) {
    Doubles a = doubles_load(vertices + i), b = doubles_load(vertices + i + 1);
    low = doubles_min(low, doubles_min(a, b));
    high = doubles_max(high, doubles_max(a, b));
  }
  Box bounds;
  doubles_store(&bounds.min, low);
  doubles_store(&bounds.max, high);
  return bounds;
}

INTERNAL uint32_t ring_least_vertex(const Vec *ring, uint32_t size) {
  double least_x = vertices_bounds(ring, size).min.x;
  uint32_t least = 0;
  while (ring[least].x != least_x) least++;
  for (uint32_t i = least + 1; i < size; i++)
    if (ring[i].x <= least_x && ring[i].y < ring[least].y) least = i;
  return least;
}

/* Of a vertex at which a ring does not turn. */
static bool is_needless(Vec before, Vec at, Vec after, const Box *only_in, bool *repeats) {
  if (vec_equal(at, after)) return *repeats = true;
  return vec_compare(before, at) == vec_compare(at, after) &&
         (!only_in || box_covers(*only_in, box_at(at)));
}

INTERNAL uint32_t ring_copy_turns(Vec *to, const Vec *ring, uint32_t size, const Box *only_in,
                                  bool *repeats) {
  for (; size > 1 && vec_equal(ring[size - 1], ring[0]); size--) *repeats = true;
  if (size == 0) return 0;
  const Vec *first = to, *last = ring + size - 1, *before = last;
  Doubles in = doubles_sub(doubles_load(ring), doubles_load(before));
  for (const Vec *at = ring; at <= last; at++) {
    const Vec *after = at < last ? at + 1 : ring;
    Doubles out = doubles_sub(doubles_load(after), doubles_load(at));
    bool turns = LIKELY(rough_settles(rough_turn_of(in, out), FOR_SIGN)) ||
                 (!vec_equal(*at, *after) && turn_sign(*before, *at, *at, *after));
    in = out;
    if (!turns && is_needless(*before, *at, *after, only_in, repeats)) continue;
    doubles_store(to++, doubles_load(at));
    before = at;
  }
  return (uint32_t)(to - first);
}

/* A ring that always turns one way goes round once if it turns back in x twice. */
INTERNAL int ring_convex_turn_from(const Vec *ring, uint32_t size, uint32_t *leftmost) {
  if (size < 3) return 0;
  Vec before = ring[size - 2], at = ring[size - 1];
  double way = vec_cross(vec_sub(at, before), vec_sub(ring[0], at)) > 0 ? 1 : -1;
  uint32_t reversals = 0, after_leftmost = 0;
  bool went_right = at.x > before.x;
  for (uint32_t i = 0; i < size; before = at, at = ring[i++]) {
    Rough turn = rough_cross(NULL, span(before, at), span(at, ring[i]));
    if (!(way * turn.value > rough_bound(turn))) return 0;
    bool goes_right = ring[i].x > at.x;
    reversals += goes_right != went_right;
    after_leftmost += (goes_right > went_right) * i; /* which holds once */
    went_right = goes_right;
  }
  *leftmost = (after_leftmost ? after_leftmost : size) - 1;
  return reversals == 2 ? (int)way : 0;
}

INTERNAL int ring_star_turn(const Vec *ring, uint32_t size) {
  Doubles centre = doubles_splat(0);
  for (uint32_t i = 0; i < size; i++) centre = doubles_add(centre, doubles_load(ring + i));
  centre = doubles_mul(centre, doubles_splat(1.0 / size));
  Doubles from = doubles_sub(doubles_load(ring + size - 1), centre);
  double way = doubles_cross(from, doubles_sub(doubles_load(ring), centre)) > 0 ? 1 : -1;
  uint32_t passes = 0;
  for (uint32_t i = 0; i < size; i++) {
    Doubles to = doubles_sub(doubles_load(ring + i), centre);
    Rough turn = rough_turn_of(from, to);
    if (!(way * turn.value > rough_bound(turn))) return 0;
    passes += (lane_of(from, 1) > 0) != (lane_of(to, 1) > 0);
    from = to;
  }
  return passes == 2 ? (int)way : 0;
}
