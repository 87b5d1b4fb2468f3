/* Two convex rings meet their crossings in the same order. From one crossing to the next, one ring
 * runs outside the other, and they take turns:
 *
 *             .----o------.            The union is all the outer runs, and the intersection all
 *            /    / \      \           the inner ones. A difference is a ring for each outer run
 *           |  a |   |  b   |          of one operand, which goes back along the inner run of
 *            \    \ /      /           the other.
 *             '----o------'
 */
#include "convex_overlay.h"

#include "../../arrangement/event_point.h"
#include "../../arrangement/meetings.h"
#include "../../base/doubles.h"
#include "ring_order.h"

/* The vertices of a ring are bits of a word. Up to here, testing them all beats searching. */
enum { MOST_CONVEX = 32 };

/* How far vertices keep from lines, and crossings from each other, as a share of the largest
 * coordinate. A crossing is then over 2^-49 of that from any third edge, and every corner turns by
 * over 2^-26 radians. Rounding the crossings changes neither by as much, so the result is valid. */
#define CONVEX_CLEARANCE 0x1p-24

/* It turns left, and goes on round to its third vertex. */
typedef struct {
  Vec at[MOST_CONVEX + 3];
  uint32_t size;
} ConvexRing;

typedef struct {
  Vec at;
  uint32_t edges[2];
} ConvexCrossing;

typedef struct {
  ConvexRing rings[2];
  double clearance;
  ConvexCrossing crossings[2 * MOST_CONVEX + 1]; /* in order, and then the first again */
  uint32_t count;
  bool starts_inside[2]; /* of the other ring; the second is set only if there is no crossing */
} ConvexOverlay;

/* Returns the ring's largest coordinate. */
static double convex_ring_copy(ConvexRing *ring, const RingsView *view) {
  const Vec *v = view->vertices;
  uint32_t size = ring->size = view->ends[0];
  bool turns_left = vec_cross(vec_sub(v[1], v[0]), vec_sub(v[2], v[0])) > 0;
  Doubles largest = doubles_splat(0);
  ptrdiff_t step = turns_left ? 1 : -1, from = turns_left ? 0 : size - 1;
  for (uint32_t i = 0; i < size; i++, from += step) {
    largest = doubles_max(largest, doubles_abs(doubles_load(v + from)));
    doubles_store(ring->at + i, doubles_load(v + from));
  }
  memcpy(ring->at + size, ring->at, 3 * sizeof(Vec));
  return greatest_lane(largest);
}

INLINE Doubles edge_vector(const Vec *edge) {
  return doubles_sub(doubles_load(edge + 1), doubles_load(edge));
}

/* The least cross product with an edge that shows a point to be clear of its line. */
INLINE double clear_of(Doubles along, double clearance) {
  return sum_of_lanes(doubles_abs(along)) * clearance;
}

/* A ring that always turns left goes round once if it turns back in x twice. */
static bool is_clearly_convex(const ConvexRing *ring, double clearance) {
  Doubles before = edge_vector(ring->at);
  uint32_t reversals = 0;
  for (uint32_t i = 1; i <= ring->size; i++) {
    Doubles along = edge_vector(ring->at + i);
    if (doubles_cross(before, along) <=
        clear_of(doubles_add(doubles_abs(before), doubles_abs(along)), clearance))
      return false;
    reversals += (lane_of(before, 0) > 0) != (lane_of(along, 0) > 0);
    before = along;
  }
  return reversals == 2;
}

/* Sets bit j of inner[i] if vertex j of the second ring is on the inner side of edge i of the
 * first. It takes two edges at a time. Returns whether all the vertices are clear of the lines. */
static bool find_inner_vertices(const ConvexOverlay *o, uint32_t *inner) {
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

/* Bits 0 and 1 tell whether an edge's start and its end are on the inner side of another edge. Bit
 * 2 is set if either is not clear of that one's line. */
ALWAYS_INLINE unsigned inner_ends(const Vec *edge, const Vec *of, double clearance) {
  Doubles along = edge_vector(of), start = doubles_load(of);
  double from = doubles_cross(along, doubles_sub(doubles_load(edge), start));
  double to = doubles_cross(along, doubles_sub(doubles_load(edge + 1), start));
  return (from > 0) + 2u * (to > 0) +
         4u * (minimum(fabs(from), fabs(to)) <= clear_of(along, clearance));
}

INLINE void convex_add_crossing(ConvexOverlay *o, uint32_t i, uint32_t j) {
  Vec at = event_at_crossing(o->rings[0].at + i, o->rings[1].at + j).at;
  o->crossings[o->count++] = (ConvexCrossing){at, {i, j}};
}

/* The line of each edge of the first ring either misses the second, or enters it through one edge
 * and leaves through another. Returns false to decline. */
static bool find_convex_crossings(ConvexOverlay *o) {
  enum { STARTS_IN = 1, ENDS_IN = 2, UNCLEAR = 4 };
  const ConvexRing *a = &o->rings[0], *b = &o->rings[1];
  uint32_t inner[MOST_CONVEX], enclosed = UINT32_MAX;
  if (!find_inner_vertices(o, inner)) return false;
  o->count = 0;
  o->starts_inside[0] = false;
  for (uint32_t i = 0; i < a->size; i++) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): b has 3 to 32 vertices */
    uint32_t starts = inner[i], ends = starts >> 1 | (starts & 1) << (b->size - 1);
    enclosed &= starts;
    if (starts == ends) continue;
    uint32_t entry = lowest_bit(starts & ~ends), exit = lowest_bit(ends & ~starts);
    unsigned of_entry = inner_ends(a->at + i, b->at + entry, o->clearance);
    unsigned of_exit = inner_ends(a->at + i, b->at + exit, o->clearance);
    if ((of_entry | of_exit) & UNCLEAR) return false;
    if (i == 0) o->starts_inside[0] = of_entry & of_exit & STARTS_IN;
    if (of_entry == ENDS_IN) convex_add_crossing(o, i, entry);
    if (of_exit == STARTS_IN) convex_add_crossing(o, i, exit);
  }
  o->starts_inside[1] = enclosed & 1;
  if (o->count) o->crossings[o->count] = o->crossings[0];
  for (const ConvexCrossing *c = o->crossings; c < o->crossings + o->count; c++)
    if (vec_max_norm(vec_sub(c[1].at, c[0].at)) <= o->clearance) return false;
  return true;
}

/* Which ring runs outside the other from a crossing to the next. */
INLINE bool outer_operand(const ConvexOverlay *o, uint32_t crossing) {
  return o->starts_inside[0] == (crossing & 1);
}

/* Adds a crossing, and one ring's vertices from there to the next. If both are on one edge, the
 * inner run has none, and the outer one goes all the way round. */
static void convex_add_run(Rings *out, const ConvexOverlay *o, uint32_t crossing, bool operand) {
  const ConvexRing *ring = &o->rings[operand];
  const ConvexCrossing *c = &o->crossings[crossing];
  uint32_t at = c[0].edges[operand], last = c[1].edges[operand];
  bool wraps = last < at + (operand == outer_operand(o, crossing));
  uint32_t count = last - at + (wraps ? ring->size : 0);
  Vec *to = list_reserve(&out->vertices, count + 1);
  out->vertices.count += count + 1;
  for (*to++ = c->at; count > 0; count--) *to++ = ring->at[at = at + 1 < ring->size ? at + 1 : 0];
}

/* Adds the ring between the two runs that start at a crossing. */
static void convex_add_lune(Rings *out, const ConvexOverlay *o, uint32_t crossing) {
  convex_add_run(out, o, crossing, outer_operand(o, crossing));
  size_t inner = out->vertices.count;
  convex_add_run(out, o, crossing, !outer_operand(o, crossing));
  Vec *back = (Vec *)out->vertices.items + inner;
  back[0] = o->crossings[crossing + 1].at;
  vertices_reverse(back + 1, out->vertices.count - inner - 1);
  rings_end_ring(out);
}

static void convex_add_uncrossed(Rings *out, const ConvexOverlay *o, Region region, bool operand) {
  const ConvexRing *ring = &o->rings[operand];
  int way = boundary_way(region, winding_of(!operand, o->starts_inside[operand]), operand);
  if (!way) return;
  rings_add_stretch(out, ring->at, ring->size, 0, ring->size, way < 0);
  rings_end_ring(out);
}

static void convex_trace(Rings *out, const ConvexOverlay *o, Region region) {
  unsigned table = region.truth_table;
  if (o->count == 0) {
    for (int operand = 0; operand < 2; operand++) convex_add_uncrossed(out, o, region, operand);
  } else if (table & IN_BOTH) {
    for (uint32_t i = 0; i < o->count; i++)
      convex_add_run(out, o, i, outer_operand(o, i) != (table == IN_BOTH));
    rings_end_ring(out);
  } else {
    for (uint32_t i = 0; i < o->count; i++)
      if (table & (outer_operand(o, i) ? IN_SECOND_ONLY : IN_FIRST_ONLY))
        convex_add_lune(out, o, i);
  }
  bool touch = o->count && table == (IN_FIRST_ONLY | IN_SECOND_ONLY);
  out->validity = touch ? VALID_BUT_TOUCHING : VALID_AND_APART;
}

INLINE bool is_small_ring(const RingsView *view) {
  return view->count == 1 && view->ends[0] >= 3 && view->ends[0] <= MOST_CONVEX;
}

INTERNAL OWN_FRAME bool overlay_convex(Rings *out, const RingsView operands[2], Region region) {
  ASSERT(region.mask == ODD_MASK);
  if (!is_small_ring(operands) || !is_small_ring(operands + 1)) return false;
  ConvexOverlay o;
  double magnitude =
      greater(convex_ring_copy(o.rings, operands), convex_ring_copy(o.rings + 1, operands + 1));
  if (!has_plain_products(magnitude)) return false;
  o.clearance = CONVEX_CLEARANCE * magnitude;
  if (!is_clearly_convex(o.rings, o.clearance) || !is_clearly_convex(o.rings + 1, o.clearance) ||
      !find_convex_crossings(&o))
    return false;
  convex_trace(out, &o, region);
  rings_put_in_order(out);
  return true;
}
