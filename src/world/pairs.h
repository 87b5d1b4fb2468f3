/* Every pair that meets, among a world's items or in a plain list of segments. Pairs come out in a
 * list of uint64_t, as lower << 32 | higher, in order. */
#ifndef GEOM2D_WORLD_PAIRS_H
#define GEOM2D_WORLD_PAIRS_H

#include "world.h"

INLINE uint64_t pair_key(uint32_t a, uint32_t b) {
  return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

/* A batch is scattered through memory, and the tests' branches would keep the misses from
 * overlapping. */
INLINE void prefetch_batch(const Pairing *pairing, const void *items, size_t item_size) {
  for (size_t i = 0; i < pairing->count; i++)
    for (int side = 0; side < 2; side++) {
      const char *item = (const char *)items + pairing->pairs[i][side] * item_size;
      PREFETCH(item);
      PREFETCH(item + item_size - 1);
    }
}

/* A set of layers, or any item at all. */
typedef struct {
  bool given;
  uint32_t bits;
} Mask;

INLINE bool mask_takes(Mask mask, const Shape *s) { return !mask.given || s->tag & mask.bits; }

typedef struct {
  Pairing pairing;
  const Shape *shapes;
  Mask a, b;
  List *found;
} ItemPairing;

INLINE bool pair_suits(const ItemPairing *p, const Shape *a, const Shape *b) {
  return mask_takes(p->a, a) && mask_takes(p->b, b);
}

static void test_items(Pairing *pairing) {
  const ItemPairing *p = (ItemPairing *)pairing;
  prefetch_batch(pairing, p->shapes, sizeof(Shape));
  uint64_t *first = list_reserve(p->found, pairing->count), *next = first;
  for (size_t i = 0; i < pairing->count; i++) {
    const Shape *a = &p->shapes[pairing->pairs[i][0]], *b = &p->shapes[pairing->pairs[i][1]];
    *next = pair_key(pairing->pairs[i][0], pairing->pairs[i][1]);
    if (pair_suits(p, a, b) || pair_suits(p, b, a)) next += shapes_intersects(a, b);
  }
  p->found->count += (size_t)(next - first);
  pairing->count = 0;
}

/* A pair whose lower slot does not suit mask a is then turned round. */
static void world_pairs(World *w, Mask a, Mask b, List *found) {
  ItemPairing p;
  p.pairing.mask_a = a.given ? a.bits : ALL_LAYERS;
  p.pairing.mask_b = b.given ? b.bits : ALL_LAYERS;
  p.pairing.flush = test_items;
  p.shapes = w->shapes;
  p.a = a;
  p.b = b;
  p.found = found;
  tree_pairs(world_tree(w, found->scratch), &p.pairing);
  list_sort_keys(found);
  uint64_t *keys = found->items;
  for (size_t i = 0; (a.given || b.given) && i < found->count; i++)
    if (!pair_suits(&p, &w->shapes[keys[i] >> 32], &w->shapes[(uint32_t)keys[i]]))
      keys[i] = keys[i] << 32 | keys[i] >> 32;
}

typedef struct {
  Pairing pairing;
  const Span *segments;
  Reach reach;
  double margin;
  List *found;
} SegmentPairing;

static bool numbered_footprint(const void *data, uint32_t i, Footprint *footprint) {
  const SegmentPairing *p = data;
  Footprint plain = segment_footprint(p->segments[i].from, p->segments[i].to, ALL_LAYERS);
  *footprint = p->margin == 0 ? plain : (Footprint){box_grown(plain.box, p->margin), ALL_LAYERS, 0};
  return true;
}

/* A tile's edges are their own boxes. */
INLINE bool segments_meet(Span u, Span v) {
  if (span_is_axis_aligned(u) & span_is_axis_aligned(v))
    return boxes_meet(box_between(u.from, u.to), box_between(v.from, v.to));
  return pieces_meet(piece_between(u.from, u.to), piece_between(v.from, v.to));
}

static bool segments_within(Span u, Span v, const Reach *reach) {
  Piece a = piece_between(u.from, u.to), b = piece_between(v.from, v.to);
  return pieces_within(&a, &b, reach);
}

static void test_segments(Pairing *pairing) {
  const SegmentPairing *p = (SegmentPairing *)pairing;
  prefetch_batch(pairing, p->segments, sizeof(Span));

  uint64_t *first = list_reserve(p->found, pairing->count), *next = first;
  for (size_t i = 0; i < pairing->count; i++) {
    Span u = p->segments[pairing->pairs[i][0]], v = p->segments[pairing->pairs[i][1]];

    *next = pair_key(pairing->pairs[i][0], pairing->pairs[i][1]);
    next += p->margin == 0 ? segments_meet(u, v) : segments_within(u, v, &p->reach);
  }
  p->found->count += (size_t)(next - first);
  pairing->count = 0;
}

static void segments_pairs(const Span *segments, uint32_t count, double tolerance, List *found) {
  SegmentPairing p;
  p.pairing.mask_a = p.pairing.mask_b = ALL_LAYERS;
  p.pairing.flush = test_segments;
  p.segments = segments;
  p.reach = reach_of(tolerance);
  p.margin = tolerance > 0 ? tolerance / 2 + SMALLEST : 0;
  p.found = found;
  List memory;
  Tree tree = tree_in_scratch(&memory, (Source){&p, count, numbered_footprint}, found->scratch);
  tree_pairs(&tree, &p.pairing);
  list_close(&memory);
  list_sort_keys(found);
}

#endif
