#include "lost_outline.h"

#include "../../base/hash.h"
#include "../../base/sort.h"
#include "../../exact/staged.h"

/* What rounding can add to an outline's length, as a share of that and of its coordinates. */
#define OUTLINE_LENGTH_ERROR 0x1p-44

/* How far a ring runs in x and in y together, at a scale. Two vertices are one edge. */
static double taxicab_length(RingsView rings, uint32_t ring, double scale) {
  const Vec *vertices = view_ring(rings, ring);
  uint32_t count = view_size(rings, ring);
  double length = 0;
  for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
    Vec edge = vec_sub(vec_times(vertices[i], scale), vec_times(vertices[before], scale));
    length += fabs(edge.x) + fabs(edge.y);
  }
  return count == 2 ? length / 2 : length;
}

INTERNAL bool outline_was_lost(RingsView given, RingsView valid, double magnitude,
                               double distance) {
  double scale = normalizer(magnitude), length = 0, kept = 0;
  for (uint32_t ring = 0; ring < given.count; ring++) {
    double ring_length = taxicab_length(given, ring, scale);
    if (ring_length <= OUTLINE_LENGTH_ERROR) return true;
    length += ring_length;
  }
  for (uint32_t ring = 0; ring < valid.count; ring++) kept += taxicab_length(valid, ring, scale);
  double error = OUTLINE_LENGTH_ERROR * (1 + length);
  return fabs(length - kept) > error || distance * scale <= error;
}

typedef struct {
  Span edge; /* in the order of vec_compare */
  Vec at;
} EdgeEnd;

/* By the edges' lines, and then along each. */
static int edge_end_order(const void *first, const void *second) {
  const EdgeEnd *a = first, *b = second;
  int order = cross_sign(a->edge, b->edge);
  if (!order) order = cross_sign(a->edge, span(a->at, b->at));
  return order ? order : vec_compare(a->at, b->at);
}

/* Along any one line, the count of edges is odd from the first end to the second, from the third to
 * the fourth, and so on. */
INTERNAL void rings_add_odd_edges(Rings *out, RingsView rings) {
  List ends;
  list_open(&ends, out->vertices.scratch, sizeof(EdgeEnd));
  for (uint32_t ring = 0; ring < rings.count; ring++)
    for (uint32_t b = view_start(rings, ring), a = rings.ends[ring] - 1; b < rings.ends[ring];
         a = b++) {
      Span edge = span(rings.vertices[a], rings.vertices[b]);
      if (span_is_zero(edge)) continue;
      if (span_heading(edge) < 0) edge = span_reversed(edge);
      LIST_PUSH(&ends, EdgeEnd, (EdgeEnd){edge, edge.from});
      LIST_PUSH(&ends, EdgeEnd, (EdgeEnd){edge, edge.to});
    }
  list_sort(&ends, edge_end_order);
  for (const EdgeEnd *end = ends.items, *last = end + ends.count; end < last; end += 2) {
    if (vec_equal(end[0].at, end[1].at)) continue;
    rings_add_all(out, (Vec[2]){end[0].at, end[1].at}, 2);
    rings_end_ring(out);
  }
  list_close(&ends);
}

/* The indices of an edge's ends. They are equal in an empty slot. */
typedef struct {
  uint32_t a, b;
} EdgeSlot;

/* The slot that holds an edge, or else the empty one where it would go. */
static EdgeSlot *edge_slot(const EdgeSet *set, Vec a, Vec b) {
  EdgeSlot *slots = set->slots.items;
  for (size_t i = mix_bits(vec_hash(a) + vec_hash(b));; i++) {
    EdgeSlot *slot = &slots[i & (set->slots.count - 1)];
    if (slot->a == slot->b) return slot;
    Vec p = set->vertices[slot->a], q = set->vertices[slot->b];
    if ((vec_equal(p, a) && vec_equal(q, b)) || (vec_equal(p, b) && vec_equal(q, a))) return slot;
  }
}

INTERNAL void edge_set_open(EdgeSet *set, RingsView rings, Scratch *scratch) {
  size_t size = 1;
  while (size < 2 * (size_t)view_vertices(rings)) size *= 2;
  set->vertices = rings.vertices;
  memset(list_open_array(&set->slots, scratch, sizeof(EdgeSlot), size), 0, size * sizeof(EdgeSlot));
  set->slots.count = size;
  for (uint32_t ring = 0; ring < rings.count; ring++)
    for (uint32_t b = view_start(rings, ring), a = rings.ends[ring] - 1; b < rings.ends[ring];
         a = b++)
      *edge_slot(set, rings.vertices[a], rings.vertices[b]) = (EdgeSlot){a, b};
}

INTERNAL bool edge_set_has(const EdgeSet *set, Vec a, Vec b) {
  const EdgeSlot *slot = edge_slot(set, a, b);
  return slot->a != slot->b;
}
