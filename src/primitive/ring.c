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
  return ring_lowest_at(ring, size, vertices_bounds(ring, size).min.x);
}

/* Of a vertex at which a ring does not turn. */
static bool is_needless(Vec before, Vec at, Vec after, const Box *only_in, bool *repeats) {
  if (vec_equal(at, after)) return *repeats = true;
  return keeps_heading(before, at, after) && (!only_in || box_covers(*only_in, box_at(at)));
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

/* ring_bends. Without a clearance, a turn is plain if it exceeds its error bound. It also finds the
 * least vertex of a ring that bends left. A ring that always turns one way goes round once if it
 * turns back in x twice. */
ALWAYS_INLINE Bends find_bends_of(const Vec *ring, uint32_t size, bool has_clearance,
                                  double clearance, uint32_t *least) {
  Doubles at = doubles_load(ring + size - 1), in = doubles_sub(at, doubles_load(ring + size - 2));
  double way = doubles_cross(in, doubles_sub(doubles_load(ring), at)) > 0 ? 1 : -1;
  uint32_t misfits = 0; /* the vertices at which it does not plainly turn that way */
  uint32_t went_right = lane_of(in, 0) > 0, reversals = 0, after_least = 0;
  bool turns_against = false;
  for (uint32_t i = 0; i < size; at = doubles_load(ring + i++)) {
    Doubles out = doubles_sub(doubles_load(ring + i), at);
    Rough turn = rough_turn_of(in, out);
    double lengths = sum_of_lanes(doubles_add(doubles_abs(in), doubles_abs(out)));
    double limit = has_clearance ? clearance * lengths : rough_bound(turn);
    if (!LIKELY(way * turn.value > limit)) {
      turns_against |= way * turn.value < -limit;
      if (misfits++ < i && turns_against) return BENDS_BOTH_WAYS;
    }
    uint32_t goes_right = lane_of(out, 0) > 0;
    reversals += goes_right ^ went_right;
    after_least += (goes_right > went_right) * i; /* which holds once */
    went_right = goes_right;
    in = out;
  }
  *least = (after_least ? after_least : size) - 1;
  if (misfits) return turns_against && misfits < size ? BENDS_BOTH_WAYS : BENDS_UNCLEAR;
  return reversals == 2 ? (Bends)(int)way : BENDS_UNCLEAR;
}

INTERNAL Bends ring_bends(const Vec *ring, uint32_t size, double clearance) {
  uint32_t least;
  return find_bends_of(ring, size, true, clearance, &least);
}

INTERNAL int ring_convex_turn_from(const Vec *ring, uint32_t size, uint32_t *least) {
  Bends bends = size < 3 ? BENDS_UNCLEAR : find_bends_of(ring, size, false, 0, least);
  return bends == BENDS_BOTH_WAYS ? 0 : bends;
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

/* The narrowest way is across from an edge. A corner that is far enough from one edge is mostly so
 * from the next, or else a later corner is: these are the rotating calipers. */
INTERNAL bool ring_is_thin(const Vec *corners, uint32_t count, double width) {
  for (uint32_t i = 0, far = 2; i < count; i++) {
    Span edge = span(corners[i], corners[next_around(i, count)]);
    for (uint32_t tried = 0;
         line_gap_sign(edge, span(edge.from, corners[far]), reach_of(width)) < 0;
         far = next_around(far, count))
      if (++tried == count) return true;
  }
  return false;
}

INTERNAL double ring_twice_area(const Vec *corners, uint32_t count, double unit) {
  double area = 0;
  for (uint32_t i = 2; i < count; i++)
    area += triangle_twice_area(corners[0], corners[i - 1], corners[i], unit);
  return area;
}
