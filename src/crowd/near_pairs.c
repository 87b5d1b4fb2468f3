/* Finding the units that are near each other, by sweep and prune within horizontal strips.
 *
 * Each unit has a disc that holds all that it sees or could reach. The plane is cut into strips
 * that are a little higher than the mean disc, and a unit is entered in each strip that its disc
 * meets. So there are at most three entries for each unit on average, however their sizes differ. A
 * strip's entries are sorted by their left ends, and each is compared with those that start before
 * it ends.
 *
 * The world's index would do too, but takes several times as long, and its order is not
 * reproducible. */
#include "../base/sort.h"
#include "../tree/build.h"
#include "crowd.h"

typedef struct {
  double y, extent;     /* the centre's y, and the disc's radius */
  uint32_t left, right; /* keys that are in the order of x */
  uint32_t unit;
  bool is_lowest; /* of its unit's entries */
} StripEntry;

/* Strips that are far apart may share a bucket, but no two that a pair of near discs meets do. */
typedef struct {
  double origin;  /* of x, for the keys */
  double scale;   /* 1 over a strip's height */
  size_t buckets; /* a power of two */
  uint32_t *ends; /* by bucket: where its entries end, and the next's start */
  StripEntry *entries;
} Strips;

INLINE double disc_extent(const Unit *u) {
  return u->radius + greater(SIGHT * u->radius, u->reach);
}

INLINE uint32_t key_of_x(const Strips *s, double x) {
  return (uint32_t)sortable((x - s->origin) * s->scale);
}

/* Strip 0 is twice as high as the others, which does no harm. */
INLINE int64_t strip_at(const Strips *s, double y) {
  return (int64_t)clamp(y * s->scale, -0x1p62, 0x1p62);
}

INLINE uint32_t *bucket_end(const Strips *s, int64_t strip) {
  return &s->ends[(size_t)strip & (s->buckets - 1)];
}

/* The keys are floats, so they are measured from a unit that is unlikely to be a stray one. */
static Strips lay_out_strips(const Crowd *crowd) {
  const Unit *units = crowd->units;
  double mean = 0, first = units[0].position.x, last = units[crowd->count - 1].position.x;
  double weight = 1.0 / crowd->count;
  for (uint32_t i = 0; i < crowd->count; i++) mean += disc_extent(&units[i]) * weight;
  Strips s = {clamp(units[crowd->count / 2].position.x, lesser(first, last), greater(first, last)),
              1 / greater(3 * mean, DBL_MIN), 8, NULL, NULL};
  while (s.buckets < crowd->count + 8) s.buckets *= 2;
  return s;
}

static void fill_strips(const Crowd *crowd, Strips *s) {
  Scratch *scratch = &crowd->query->scratch;
  uint64_t *order = scratch_take(scratch, 2 * (size_t)crowd->count, sizeof *order);
  s->ends =
      memset(scratch_take(scratch, s->buckets, sizeof *s->ends), 0, s->buckets * sizeof *s->ends);
  for (uint32_t i = 0; i < crowd->count; i++) {
    Vec at = crowd->units[i].position;
    double extent = disc_extent(&crowd->units[i]);
    order[i] = (uint64_t)key_of_x(s, at.x - extent) << 32 | i;
    for (int64_t k = strip_at(s, at.y - extent), top = strip_at(s, at.y + extent); k <= top; k++)
      ++*bucket_end(s, k);
  }
  radix_sort(order, order + crowd->count, crowd->count, 32);
  uint32_t total = 0;
  for (size_t b = 0; b < s->buckets; b++) {
    uint32_t size = s->ends[b];
    s->ends[b] = total;
    total += size;
  }
  ASSERT(total <= 3 * crowd->count);
  s->entries = scratch_take(scratch, total, sizeof *s->entries);
  for (const uint64_t *key = order; key < order + crowd->count; key++) {
    const Unit *u = &crowd->units[(uint32_t)*key];
    double y = u->position.y, extent = disc_extent(u);
    StripEntry entry = {
        y,   extent, (uint32_t)(*key >> 32), key_of_x(s, u->position.x + extent), (uint32_t)*key,
        true};
    for (int64_t k = strip_at(s, y - extent), top = strip_at(s, y + extent); k <= top; k++) {
      s->entries[(*bucket_end(s, k))++] = entry;
      entry.is_lowest = false;
    }
  }
  scratch_free(scratch, block_of(order));
}

/* Lists the pairs of a bucket whose discs' bounds meet, unless they do in a lower strip too. */
static void sweep_strip(List *pairs, const StripEntry *first, const StripEntry *end) {
  for (const StripEntry *a = first; a < end; a++) {
    NearPair *found = list_reserve(pairs, (size_t)(end - a));
    size_t count = 0;
    for (const StripEntry *b = a + 1; b < end && b->left <= a->right; b++) {
      found[count] = (NearPair){a->unit, b->unit};
      count += (a->is_lowest | b->is_lowest) & (fabs(a->y - b->y) < a->extent + b->extent);
    }
    pairs->count += count;
  }
}

/* Of the pairs from some index on, keeps those whose discs meet. */
static void keep_near_pairs(Crowd *crowd, size_t from) {
  NearPair *pairs = crowd->pairs.items;
  size_t kept = from;
  for (size_t i = from; i < crowd->pairs.count; i++) {
    Unit *a = &crowd->units[pairs[i].a], *b = &crowd->units[pairs[i].b];
    double distance = vec_length(vec_sub(b->position, a->position));
    double gap = distance - a->radius - b->radius;
    bool is_near = distance < disc_extent(a) + disc_extent(b);
    a->is_paired |= is_near;
    b->is_paired |= is_near;
    a->has_company |= gap < 2 * a->radius;
    b->has_company |= gap < 2 * b->radius;
    pairs[kept] = pairs[i];
    kept += is_near;
  }
  crowd->pairs.count = kept;
}

INTERNAL void crowd_find_pairs(Crowd *crowd) {
  Strips s = lay_out_strips(crowd);
  fill_strips(crowd, &s);
  crowd->pairs.count = 0;
  list_reserve(&crowd->pairs, 4 * (size_t)crowd->count); /* enough for a packed crowd */
  for (size_t b = 0, start = 0; b < s.buckets; start = s.ends[b++]) {
    if (s.ends[b] - start < 2) continue;
    size_t from = crowd->pairs.count;
    sweep_strip(&crowd->pairs, s.entries + start, s.entries + s.ends[b]);
    keep_near_pairs(crowd, from);
  }
  scratch_free(&crowd->query->scratch, block_of(s.entries));
  scratch_free(&crowd->query->scratch, block_of(s.ends));
}
