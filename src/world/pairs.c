#include "pairs.h"

#include "../base/sort.h"
#include "../tree/search.h"
#include "../verb/intersects.h"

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

typedef struct {
  Pairing pairing;
  const World *world;
  Sieve a, b;
  bool takes_all; /* neither sieve stops anything */
  List *found;
} ItemPairing;

INLINE bool pair_suits(const ItemPairing *p, ItemId a, ItemId b) {
  return p->takes_all || (sieve_passes(&p->a, p->world, a) && sieve_passes(&p->b, p->world, b));
}

/* Keeps the pairs of a batch that intersect, with the earlier item first. */
static void test_items(Pairing *pairing) {
  const ItemPairing *p = (ItemPairing *)pairing;
  const Item *items = p->world->items;
  prefetch_batch(pairing, items, sizeof(Item));
  uint64_t *first = list_reserve(p->found, pairing->count), *next = first;
  for (size_t i = 0; i < pairing->count; i++) {
    const ItemId *ids = pairing->pairs[i];
    const Item *a = &items[ids[0]], *b = &items[ids[1]];
    bool swapped = a->serial > b->serial;
    *next = (uint64_t)ids[swapped] << 32 | ids[!swapped];
    if (pair_suits(p, ids[0], ids[1]) || pair_suits(p, ids[1], ids[0]))
      next += shapes_intersects(&a->shape, &b->shape);
  }
  p->found->count += (size_t)(next - first);
  pairing->count = 0;
}

/* Sorts pairs by the serials of their first items, and then by those of the second. */
static void sort_pairs(const Item *items, List *found) {
  List memory;
  size_t count = found->count;
  uint64_t *pairs = found->items,
           *keys = list_open_array(&memory, found->scratch, sizeof(uint64_t), 2 * count);
  uint64_t *spare = keys + count;
  for (size_t i = 0; i < count; i++) keys[i] = (uint64_t)items[pairs[i] >> 32].serial << 32 | i;
  radix_sort(keys, spare, count, 32);
  for (size_t start = 0, end; start < count; start = end) {
    for (end = start + 1; end < count && keys[end] >> 32 == keys[start] >> 32;) end++;
    if (end - start == 1) continue;
    for (size_t i = start; i < end; i++) {
      uint32_t pair = (uint32_t)keys[i];
      keys[i] = (uint64_t)items[(ItemId)pairs[pair]].serial << 32 | pair;
    }
    radix_sort(keys + start, spare, end - start, 32);
  }
  for (size_t i = 0; i < count; i++) spare[i] = pairs[(uint32_t)keys[i]];
  memcpy(pairs, spare, count * sizeof *pairs);
  list_close(&memory);
}

INTERNAL void world_pairs(const World *w, Sieve a, Sieve b, List *found) {
  ASSERT(!w->index.stale);
  ItemPairing p;
  p.pairing.mask_a = a.mask;
  p.pairing.mask_b = b.mask;
  p.pairing.flush = test_items;
  p.world = w;
  p.a = a;
  p.b = b;
  p.takes_all = !a.masked && !b.masked && a.except == NONE && b.except == NONE;
  p.found = found;
  tree_pairs(&w->index.tree, &p.pairing);
  sort_pairs(w->items, found);
  uint64_t *pairs = found->items;
  for (size_t i = 0; !p.takes_all && i < found->count; i++)
    if (!pair_suits(&p, (ItemId)(pairs[i] >> 32), (ItemId)pairs[i]))
      pairs[i] = pairs[i] << 32 | pairs[i] >> 32;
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
  if ((int)span_is_axis_aligned(u) & span_is_axis_aligned(v))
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

INTERNAL void segments_pairs(const Span *segments, uint32_t count, double tolerance, List *found) {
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
