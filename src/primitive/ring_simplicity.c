#include "ring_simplicity.h"

#include "ring.h"

enum { EDGES_IN_BATCH = 32, MOST_BATCHES = 64, BAND_BITS = 4, BANDS = 1 << BAND_BITS };

/* An index of up to EDGES_IN_BATCH edges that follow each other. Their bounds are cut into bands on
 * each axis, and each band has a bit for every edge that starts no later, and one for each that
 * ends no sooner. */
typedef struct {
  Box bounds;
  Buckets x, y;
  uint32_t started[2][BANDS], unended[2][BANDS];
} BandIndex;

/* The first and the last band of a box, on each axis. */
typedef struct {
  uint32_t first[2], last[2];
} Bands;

INLINE Bands bands_of(const BandIndex *index, Box box) {
  return (Bands){{bucket_of(index->x, box.min.x), bucket_of(index->y, box.min.y)},
                 {bucket_of(index->x, box.max.x), bucket_of(index->y, box.max.y)}};
}

/* A bit for each edge whose box may meet one. */
INLINE uint32_t bands_meeting(const BandIndex *index, Bands b) {
  return index->started[0][b.last[0]] & index->unended[0][b.first[0]] &
         index->started[1][b.last[1]] & index->unended[1][b.first[1]];
}

typedef struct {
  const Vec *ring;
  uint32_t size;
  uint32_t tests_left; /* which keeps the time linear */
} RingTest;

INLINE Span ring_edge(const RingTest *t, uint32_t i) {
  return span(t->ring[i], t->ring[i + 1 < t->size ? i + 1 : 0]);
}

INLINE Box span_box(Span s) { return box_between(s.from, s.to); }

INLINE bool is_to_one_side(Span s, Span line) {
  return filtered_turn(line, span(line.from, s.from)) * filtered_turn(line, span(line.from, s.to)) >
         0;
}

/* True if edge i certainly meets none of some others. Bit k of `others` stands for
 * edge first + k. */
static bool edge_is_disjoint(RingTest *t, uint32_t i, uint32_t first, uint32_t others) {
  Span edge = ring_edge(t, i);
  for (; others; others &= others - 1) {
    uint32_t j = first + lowest_bit(others);
    if (j == 0 && i == t->size - 1) continue;
    Span other = ring_edge(t, j);
    if (t->tests_left-- == 0) return false;
    if (!is_to_one_side(other, edge) && !is_to_one_side(edge, other) &&
        boxes_meet(span_box(edge), span_box(other)))
      return false;
  }
  return true;
}

/* Fills an index that has its bounds, and tests its edges against those before them in it. */
static bool batch_is_disjoint(RingTest *t, BandIndex *index, uint32_t first, uint32_t count) {
  index->x = buckets_across(index->bounds.min.x, index->bounds.max.x, BAND_BITS);
  index->y = buckets_across(index->bounds.min.y, index->bounds.max.y, BAND_BITS);
  memset(index->started, 0, sizeof index->started);
  memset(index->unended, 0, sizeof index->unended);
  Bands bands[EDGES_IN_BATCH];
  for (uint32_t k = 0; k < count; k++) {
    Bands b = bands[k] = bands_of(index, span_box(ring_edge(t, first + k)));
    index->started[0][b.first[0]] |= UINT32_C(1) << k;
    index->started[1][b.first[1]] |= UINT32_C(1) << k;
    index->unended[0][b.last[0]] |= UINT32_C(1) << k;
    index->unended[1][b.last[1]] |= UINT32_C(1) << k;
  }
  for (int axis = 0; axis < 2; axis++)
    for (uint32_t band = 0, started = 0, unended = 0; band < BANDS; band++) {
      index->started[axis][band] = started |= index->started[axis][band];
      index->unended[axis][BANDS - 1 - band] = unended |= index->unended[axis][BANDS - 1 - band];
    }
  for (uint32_t k = 2; k < count; k++) {
    uint32_t others = bands_meeting(index, bands[k]) & ((UINT32_C(1) << (k - 1)) - 1);
    if (others && !edge_is_disjoint(t, first + k, first, others)) return false;
  }
  return true;
}

/* Tests the edges of a later batch against those of an index. */
static bool batches_are_disjoint(RingTest *t, const BandIndex *index, uint32_t first,
                                 uint32_t later) {
  for (uint32_t i = later; i < later + EDGES_IN_BATCH && i < t->size; i++) {
    Box box = span_box(ring_edge(t, i));
    if (!boxes_meet(box, index->bounds)) continue;
    uint32_t others = bands_meeting(index, bands_of(index, box));
    if (i == first + EDGES_IN_BATCH)
      others &= UINT32_MAX >> 1; /* the last of them is its neighbour */
    if (others && !edge_is_disjoint(t, i, first, others)) return false;
  }
  return true;
}

INTERNAL bool ring_edges_are_disjoint(const Vec *ring, uint32_t size) {
  if (size > EDGES_IN_BATCH * MOST_BATCHES) return false;
  RingTest t = {ring, size, 4 * size};
  Box bounds[MOST_BATCHES];
  uint32_t batches = (size + EDGES_IN_BATCH - 1) / EDGES_IN_BATCH;
  for (uint32_t batch = batches; batch-- > 0;) {
    uint32_t first = batch * EDGES_IN_BATCH,
             count = size - first < EDGES_IN_BATCH ? size - first : EDGES_IN_BATCH;
    BandIndex index;
    index.bounds = bounds[batch] = box_union(vertices_bounds(ring + first, count),
                                             box_at(ring_edge(&t, first + count - 1).to));
    if (!batch_is_disjoint(&t, &index, first, count)) return false;
    for (uint32_t later = batch + 1; later < batches; later++)
      if (boxes_meet(bounds[later], index.bounds) &&
          !batches_are_disjoint(&t, &index, first, later * EDGES_IN_BATCH))
        return false;
  }
  return true;
}
