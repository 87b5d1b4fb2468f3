#include "knots.h"

#include "../boolean/overlay.h"

/* A curve is knotted if it has more than this many pairs of nearby detours for each of its parts.
 */
#define KNOTTED_PAIRS 2
/* A ring of no more vertices is not worth checking. */
#define SMALL_RING 16
/* The most detours in a band, and how many unions make the next larger one. */
#define BAND_DETOURS 6
#define UNION_BRANCHES 4
/* Bands are united while their detours are within this many distances of each other. */
#define WIDEST_UNION 4
/* The distance of the offset that covers cracks, as a share of the whole. */
#define SEAL_SHARE 0x1p-10
/* Two bands overlap in the angle of the detour between them. They are only parted at one whose ends
 * are this many clearances apart, so that past the seal they overlap by more than they can bend. */
#define LEAST_DETOUR_WIDTH 0x1p13

/* An inner corner at which the curve may be cut. */
typedef struct {
  Vec foot;
  size_t part;
} Detour;

typedef struct {
  const RawCurve *raw;
  const Vec *ring;
  uint32_t size;
  List detours; /* of Detour */
  Rings *out;
} Knots;

static void list_detours(List *detours, const RawCurve *raw) {
  const CurvePart *parts = raw->parts;
  double least = LEAST_DETOUR_WIDTH * raw->offset.clearance / raw->offset.distance;
  detours->count = 0;
  for (size_t i = 0; i < raw->count; i++)
    if (parts[i].kind == INNER_CORNER && vec_max_norm(vec_sub(parts[i].to, parts[i].from)) > least)
      LIST_PUSH(detours, Detour, (Detour){parts[i].foot, i});
}

/* Counts, for each detour, the run of those before it that are within the distance. */
static bool is_knotted(const List *detours, const RawCurve *raw) {
  const Detour *all = detours->items;
  double pairs = 0;
  for (size_t i = 0, near = 0; i < detours->count; i++) {
    while (vec_max_norm(vec_sub(all[i].foot, all[near].foot)) > raw->offset.distance) near++;
    pairs += (double)(i - near);
  }
  return pairs > KNOTTED_PAIRS * (double)raw->count;
}

/* Adds the band from one detour to a later one. One past the last detour is the first again. */
static void add_band(Knots *k, size_t from, size_t to) {
  const Detour *detours = k->detours.items;
  const CurvePart *parts = k->raw->parts;
  size_t first = detours[from].part, last = detours[to % k->detours.count].part;
  ASSERT(first != last);
  size_t start = k->out->vertices.count, total = k->raw->count;
  raw_curve_flatten_run(k->raw, first, last > first ? last - first : last + total - first, k->out);
  /* The first detour starts at the end of the band before, and the last one is yet to be added. */
  ((Vec *)k->out->vertices.items)[start] = parts[first].foot;
  rings_add(k->out, parts[last].start);
  uint32_t i = parts[last].vertex;
  do {
    rings_add(k->out, k->ring[i]);
    i = (i ? i : k->size) - 1;
  } while (i != parts[first].vertex);
  rings_end_ring(k->out);
}

INTERNAL bool rings_unite_from(Rings *rings, uint32_t first) {
  List memory;
  Rings *tangled = list_open_array(&memory, rings->vertices.scratch, sizeof(Rings), 2),
        *united = tangled + 1;
  rings_open(tangled, memory.scratch);
  rings_open(united, memory.scratch);
  rings_add_view(tangled, rings_view(rings), first);
  bool fits = rings_resolve(united, tangled, POSITIVE_WINDING);
  rings->vertices.count = rings_start(rings, first);
  rings->ends.count = first;
  rings_add_view(rings, rings_view(united), 0);
  rings_close(united);
  rings_close(tangled);
  list_close(&memory);
  return fits;
}

static bool detours_are_close(const Knots *k, size_t from, size_t to) {
  const Detour *detours = k->detours.items;
  Box box = box_at(detours[from].foot);
  for (size_t i = from + 1; i < to; i++) box = box_union(box, box_at(detours[i].foot));
  return box_size(box) <= WIDEST_UNION * k->raw->offset.distance;
}

/* Adds the bands between two detours, united as far as that pays. Each branch has up to `stride`
 * detours. */
static bool add_bands(Knots *k, size_t from, size_t to, size_t stride) {
  uint32_t first = rings_count(k->out);
  if (stride < BAND_DETOURS) add_band(k, from, to);
  else if (to - from <= stride) return add_bands(k, from, to, stride / UNION_BRANCHES);
  else
    for (size_t i = from; i < to; i += stride)
      if (!add_bands(k, i, i + stride < to ? i + stride : to, stride / UNION_BRANCHES))
        return false;
  return !detours_are_close(k, from, to) || rings_unite_from(k->out, first);
}

static bool add_all_bands(Knots *k) {
  size_t stride = BAND_DETOURS;
  while (stride * UNION_BRANCHES < k->detours.count) stride *= UNION_BRANCHES;
  return add_bands(k, 0, k->detours.count, stride);
}

static void follow_afresh(RawCurve *raw, const Vec *ring, uint32_t count) {
  raw->count = raw->ends.count = 0;
  raw_curve_add_ring(raw, ring, count);
}

/* Adds bands for as long as the curve is knotted, and leaves in `raw` the curve of their seal. */
OUT_OF_LINE bool add_knots(Rings *out, RawCurve *raw, const Vec *ring, uint32_t count) {
  Knots k;
  k.raw = raw, k.ring = ring, k.size = count, k.out = out;
  list_open(&k.detours, out->vertices.scratch, sizeof(Detour));
  bool fits = true;
  for (list_detours(&k.detours, raw); fits && is_knotted(&k.detours, raw);
       list_detours(&k.detours, raw)) {
    fits = add_all_bands(&k);
    raw->offset.distance *= SEAL_SHARE;
    if (raw->offset.tolerance > 0)
      raw->offset.tolerance = greater(raw->offset.tolerance * SEAL_SHARE, SMALLEST);
    follow_afresh(raw, ring, count);
  }
  list_close(&k.detours);
  return fits;
}

INTERNAL bool rings_add_unknotted(Rings *out, RawCurve *raw, const Vec *ring, uint32_t count) {
  double distance = raw->offset.distance, tolerance = raw->offset.tolerance;
  raw_curve_add_ring(raw, ring, count);
  bool fits =
      (count <= SMALL_RING || add_knots(out, raw, ring, count)) && raw_curve_flatten(raw, out);
  raw->count = raw->ends.count = 0;
  raw->offset.distance = distance;
  raw->offset.tolerance = tolerance;
  return fits;
}
