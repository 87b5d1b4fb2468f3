#include "convex_crossings.h"

#include "../../arrangement/event_point.h"
#include "../../arrangement/meetings.h"
#include "../../primitive/ring.h"

/* How far vertices keep from lines, and crossings from each other, as a share of the largest
 * coordinate. A crossing is then over 2^-49 of that from any third edge, and every corner turns by
 * over 2^-26 radians. Rounding the crossings changes neither by as much, so the result is valid. */
#define CONVEX_CLEARANCE 0x1p-24

/* Returns the ring's largest coordinate. */
static double convex_ring_copy(ConvexRing *ring, const RingsView *view) {
  const Vec *v = view->vertices;
  uint32_t size = ring->size = view->ends[0];
  bool turns_left = view->convex_turn ? view->convex_turn > 0
                                      : vec_cross(vec_sub(v[1], v[0]), vec_sub(v[2], v[0])) > 0;
  Doubles largest = doubles_splat(0);
  ptrdiff_t step = turns_left ? 1 : -1, from = turns_left ? 0 : size - 1;
  for (uint32_t i = 0; i < size; i++, from += step) {
    largest = doubles_max(largest, doubles_abs(doubles_load(v + from)));
    doubles_store(ring->at + i, doubles_load(v + from));
  }
  memcpy(ring->at + size, ring->at, 2 * sizeof(Vec));
  return greatest_lane(largest);
}

INLINE Doubles edge_vector(const Vec *edge) {
  return doubles_sub(doubles_load(edge + 1), doubles_load(edge));
}

/* Sets bit j of inner[i] if vertex j of the second ring is on the inner side of edge i of the
 * first. It takes two edges at a time. Returns whether all the vertices are clear of the lines. */
static bool find_inner_vertices(const ConvexPair *o, uint32_t *inner) {
  const ConvexRing *a = &o->rings[0], *b = &o->rings[1];
  Doubles room = doubles_splat(HUGE_VAL);
  for (uint32_t i = 0; i < a->size; i += 2) {
    Doubles from = doubles_load(a->at + i), next = doubles_load(a->at + i + 1);
    Doubles first = edge_vector(a->at + i), second = edge_vector(a->at + i + 1);
    Doubles dx = DOUBLES_PICK(first, second, 0, 2), dy = DOUBLES_PICK(first, second, 1, 3);
    Doubles level = doubles_sub(doubles_mul(dx, DOUBLES_PICK(from, next, 1, 3)),
                                doubles_mul(dy, DOUBLES_PICK(from, next, 0, 2)));
    Doubles bits = doubles_splat(0), nearest = doubles_splat(HUGE_VAL);
    for (const Vec *v = b->at + b->size; v-- > b->at;) {
      Doubles height =
          doubles_sub(doubles_mul(dx, doubles_splat(v->y)), doubles_mul(dy, doubles_splat(v->x)));
      nearest = doubles_min(nearest, doubles_abs(doubles_sub(height, level)));
      bits = doubles_add(doubles_add(bits, bits), doubles_less(level, height));
    }
    Doubles lengths = doubles_add(doubles_abs(dx), doubles_abs(dy));
    room =
        doubles_min(room, doubles_sub(nearest, doubles_mul(lengths, doubles_splat(o->clearance))));
    inner[i] = (uint32_t)lane_of(bits, 0);
    inner[i + 1] = (uint32_t)lane_of(bits, 1);
  }
  return least_lane(room) > 0;
}

/* 1 if a point is clear on the inner side of an edge, -1 if on the outer, and otherwise 0. */
ALWAYS_INLINE int clear_side(const Vec *edge, const Vec *point, double clearance) {
  Doubles along = edge_vector(edge);
  double side = doubles_cross(along, doubles_sub(doubles_load(point), doubles_load(edge)));
  double clear = sum_of_lanes(doubles_abs(along)) * clearance;
  return (side > clear) - (side < -clear);
}

/* For a point that is not clear of an edge's line. */
OUT_OF_LINE bool is_tie(ConvexPair *o, const Vec *edge, const Vec *point) {
  o->has_ties = true;
  return o->growth && orientation(edge[0], edge[1], *point) == 0;
}

/* find_inner_vertices, where some are not clear. As the second ring grows, a vertex on a line goes
 * to the side that its centre is not on. The centre's odd weights keep it off a grid's lines. */
OUT_OF_LINE bool find_inner_with_ties(ConvexPair *o, uint32_t *inner) {
  const ConvexRing *a = &o->rings[0], *b = &o->rings[1];
  Vec centre = vec_step(vec_step(b->at[0], vec_sub(b->at[1], b->at[0]), 0.3183),
                        vec_sub(b->at[2], b->at[0]), 0.3679);
  for (uint32_t i = 0; i < a->size; i++) {
    inner[i] = 0;
    for (uint32_t j = b->size; j-- > 0;) {
      int side = clear_side(a->at + i, b->at + j, o->clearance);
      if (!side && is_tie(o, a->at + i, b->at + j))
        side = -o->growth * clear_side(a->at + i, &centre, o->clearance);
      if (!side) return false;
      inner[i] = 2 * inner[i] + (side > 0);
    }
  }
  return true;
}

/* The side of an edge of the second ring that a vertex of the first is on, or 0 to decline. */
ALWAYS_INLINE int side_of_second(ConvexPair *o, uint32_t edge, uint32_t vertex) {
  const Vec *line = o->rings[1].at + edge, *point = o->rings[0].at + vertex;
  int side = clear_side(line, point, o->clearance);
  return LIKELY(side) ? side : o->growth * is_tie(o, line, point);
}

INLINE void convex_add_crossing(ConvexPair *o, uint32_t i, uint32_t j) {
  Vec at = event_at_crossing(o->rings[0].at + i, o->rings[1].at + j).at;
  o->crossings[o->count++] = (ConvexCrossing){at, {i, j}};
}

/* The line of each edge of the first ring either misses the second, or enters it through one edge
 * and leaves through another. Returns false to decline. */
static bool list_convex_crossings(ConvexPair *o) {
  const ConvexRing *a = &o->rings[0], *b = &o->rings[1];
  uint32_t inner[MOST_CONVEX], enclosed = UINT32_MAX;
  if (!find_inner_vertices(o, inner) && !find_inner_with_ties(o, inner)) return false;
  o->count = 0;
  o->starts_inside[0] = false;
  for (uint32_t i = 0; i < a->size; i++) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): b has 3 to 32 vertices */
    uint32_t starts = inner[i], ends = starts >> 1 | (starts & 1) << (b->size - 1);
    enclosed &= starts;
    if (starts == ends) continue;
    uint32_t entry = lowest_bit(starts & ~ends), exit = lowest_bit(ends & ~starts);
    int starts_past = side_of_second(o, entry, i), ends_past = side_of_second(o, entry, i + 1);
    int starts_short = side_of_second(o, exit, i), ends_short = side_of_second(o, exit, i + 1);
    if (!(starts_past & ends_past & starts_short & ends_short)) return false;
    if (i == 0) o->starts_inside[0] = starts_past + starts_short == 2;
    if (starts_past < ends_past) convex_add_crossing(o, i, entry);
    if (starts_short > ends_short) convex_add_crossing(o, i, exit);
  }
  o->starts_inside[1] = enclosed & 1;
  if (o->count) o->crossings[o->count] = o->crossings[0];
  return true;
}

/* Returns whether each crossing is clear of the next, or else at the same vertex. */
static bool count_repeats(ConvexPair *o) {
  o->repeats = 0;
  for (const ConvexCrossing *c = o->crossings; c < o->crossings + o->count; c++) {
    if (LIKELY(vec_max_norm(vec_sub(c[1].at, c[0].at)) > o->clearance)) continue;
    const Vec *p = o->rings[0].at + c->edges[0], *q = o->rings[1].at + c->edges[1];
    bool is_vertex = vec_equal(c->at, p[0]) || vec_equal(c->at, p[1]) || vec_equal(c->at, q[0]) ||
                     vec_equal(c->at, q[1]);
    if (!is_vertex || !vec_equal(c[0].at, c[1].at)) return false;
    o->repeats++;
  }
  return true;
}

INLINE bool is_small_ring(const RingsView *view) {
  return view->count == 1 && view->ends[0] >= 3 && view->ends[0] <= MOST_CONVEX;
}

INLINE bool is_clearly_convex(const ConvexRing *ring, double clearance) {
  return ring_bends(ring->at, ring->size, clearance) == BENDS_LEFT;
}

INTERNAL bool find_convex_crossings(ConvexPair *o, const RingsView operands[2], int growth) {
  if (!is_small_ring(operands) || !is_small_ring(operands + 1)) return false;
  double magnitude =
      greater(convex_ring_copy(o->rings, operands), convex_ring_copy(o->rings + 1, operands + 1));
  o->clearance = CONVEX_CLEARANCE * magnitude;
  o->growth = growth;
  o->has_ties = false;
  return has_plain_products(magnitude) && is_clearly_convex(o->rings, o->clearance) &&
         is_clearly_convex(o->rings + 1, o->clearance) && list_convex_crossings(o) &&
         count_repeats(o);
}
