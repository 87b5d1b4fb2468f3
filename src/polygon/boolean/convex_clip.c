#include "convex_clip.h"

#include "../../arrangement/event_point.h"
#include "../../primitive/ring.h"

/* The vertices of a ring are bits of a word. Up to here, testing them all beats a sweep. */
enum { MOST_CLIPPED = 32 };

/* A convex ring that turns left, and repeats its first vertex. */
typedef struct {
  Vec at[MOST_CLIPPED + 1];
  uint32_t size;
} ClipRing;

static bool clip_ring_open(ClipRing *ring, RingsView view) {
  if (view.count != 1 || view.ends[0] > MOST_CLIPPED) return false;
  uint32_t size = ring->size = view.ends[0];
  int turn = view.convex_turn ? view.convex_turn : ring_convex_turn(view.vertices, size);
  if (!turn) return false;
  for (uint32_t i = 0; i < size; i++) ring->at[i] = view.vertices[turn > 0 ? i : size - 1 - i];
  ring->at[size] = ring->at[0];
  return true;
}

/* Sets bit j of inner[i] if vertex j of `b` is on the inner side of edge i of `a`. Returns false if
 * plain doubles cannot tell the side of some vertex. */
static bool clip_sides(const ClipRing *a, const ClipRing *b, uint32_t *inner) {
  bool settled = true;
  for (uint32_t i = 0; i < a->size; i++) {
    uint32_t bits = 0;
    for (uint32_t j = b->size; j-- > 0;) {
      Rough side = rough_cross(NULL, span(a->at[i], a->at[i + 1]), span(a->at[i], b->at[j]));
      settled &= rough_settles(side, FOR_SIGN);
      bits = 2 * bits + (side.value > 0);
    }
    inner[i] = bits;
  }
  return settled;
}

/* Writes the vertices of the intersection, and returns how many there are, or NONE if a sign is
 * uncertain. The line of each edge of `a` either misses `b`, or enters it through one edge (`in`)
 * and leaves through another (`away`). The part of the edge between those two is in the result, and
 * so are the vertices of `b` that follow `away` and are inside `a`. */
static uint32_t clip_walk(const ClipRing *a, const ClipRing *b, const uint32_t *inner, Vec *out) {
  uint32_t enclosed = UINT32_MAX, count = 0;
  for (uint32_t i = 0; i < a->size; i++) enclosed &= inner[i];
  for (uint32_t i = 0; i < a->size; i++) {
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): b has 3 to 32 vertices */
    uint32_t starts = inner[i], ends = starts >> 1 | (starts & 1) << (b->size - 1);
    if (starts == ends) continue;
    uint32_t exit = lowest_bit(ends & ~starts);
    const Vec *edge = a->at + i, *in = b->at + lowest_bit(starts & ~ends), *away = b->at + exit;
    int starts_in = filtered_turn(edge_span(in), span(in[0], edge[0]));
    int ends_in = filtered_turn(edge_span(in), span(in[0], edge[1]));
    int starts_short = filtered_turn(edge_span(away), span(away[0], edge[0]));
    int ends_short = filtered_turn(edge_span(away), span(away[0], edge[1]));
    if (!(starts_in & ends_in & starts_short & ends_short)) return NONE;
    if ((ends_in < 0) | (starts_short < 0)) continue;
    out[count++] = starts_in > 0 ? edge[0] : event_at_crossing(edge, in).at;
    if (ends_short > 0) continue;
    out[count++] = event_at_crossing(edge, away).at;
    for (uint32_t j = exit; enclosed >> (j = j + 1 < b->size ? j + 1 : 0) & 1;)
      out[count++] = b->at[j];
  }
  if (count == 0 && enclosed) memcpy(out, b->at, (count = b->size) * sizeof(Vec));
  return count;
}

INTERNAL bool clip_convex(Rings *out, RingsView a, RingsView b) {
  ClipRing first, second;
  uint32_t inner[MOST_CLIPPED];
  if (!clip_ring_open(&first, a) || !clip_ring_open(&second, b) ||
      !clip_sides(&first, &second, inner))
    return false;
  Vec ring[2 * MOST_CLIPPED];
  uint32_t size = clip_walk(&first, &second, inner, ring);
  if (size == 0) return true;
  if (size == NONE || ring_convex_turn(ring, size) <= 0) return false;
  rings_add_around(out, ring, size, ring_least_vertex(ring, size), size);
  rings_end_ring(out);
  out->validity = VALID_AND_APART;
  return true;
}
