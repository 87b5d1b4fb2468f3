/* The rounded result needs no second look. Rounding moves a crossing by under 2^-52 of the largest
 * coordinate, and bends its edges by no more, within their own bounds. A vertex is a clearance away
 * from every edge whose bounds meet those of its own, but for their neighbours. A crossing could be
 * near a third edge only if that crosses one of its two, or is next to both. Then there is another
 * crossing on that edge, a share s of it away, and the third edge passes at no less than 2s
 * clearances. So it is enough that crossings keep SHARES_APART. */
#include "ring_walk.h"

#include "../../arrangement/event_point.h"
#include "../../base/sort.h"

/* Each crossing is a *stop* on both of its edges. A stop's key is its edge, its share of that in
 * SHARE_BITS, and then its number: twice its crossing's, and one more on the second edge. */
enum { NUMBER_BITS = 20, SHARE_BITS = 18, EDGE_SHIFT = NUMBER_BITS + SHARE_BITS };

/* Keys that differ by this much are of shares that differ by over 2^-18, errors and all. */
#define SHARES_APART (UINT64_C(4) << NUMBER_BITS)

/* The *stretch* of a stop leads from it along its ring to the next stop. */
typedef struct {
  const BatchedRing *ring;
  uint32_t edge, previous, next;
  bool wraps; /* it is the last of its ring */
  /* 1 if the boundary runs along its stretch, -1 if against it, and 0 if that is not on it. */
  int way;
  int crosses;     /* 1 if its ring goes to the other's left here, and -1 if to its right */
  uint32_t walker; /* the result's ring that takes its stretch, or NONE */
} Stop;

typedef struct {
  Batches *batches;
  Region region;
  Stop *stops; /* by number, so a crossing's other stop is number ^ 1 */
  Rings *traced;
  List bends; /* of uint32_t: where in `traced` the ring at hand has a rounded crossing */
  bool has_junctions;
} RingWalk;

/* Adds a ring's vertices from point `first` up to but without `end`, forward or backward. With
 * `wraps`, they go round past the ring's last edge. */
static void walk_copy(RingWalk *w, const BatchedRing *ring, uint32_t first, uint32_t end,
                      bool wraps, int way) {
  uint32_t size = ring->last - ring->first;
  rings_add_stretch(w->traced, (const Vec *)w->batches->points.items + ring->first, size,
                    first - ring->first, end - first + (wraps ? size : 0), way < 0);
}

INLINE uint32_t key_number(uint64_t key) { return key & ((1 << NUMBER_BITS) - 1); }

/* Links the stops of a ring, whose keys are from `first` to `end`, and gives each its way. A ring
 * without stops is copied, if it is on the boundary. */
static void walk_link_ring(RingWalk *w, const BatchedRing *ring, const uint64_t *first,
                           const uint64_t *end) {
  Winding right = winding_on_right(w->batches, ring, ring->first);
  if (first == end) {
    int way = boundary_way(w->region, right, ring->operand);
    if (!way) return;
    walk_copy(w, ring, ring->first, ring->last, false, way);
    rings_end_ring(w->traced);
    return;
  }
  for (uint32_t previous = key_number(end[-1]); first < end; first++) {
    uint32_t number = key_number(*first);
    Stop *stop = &w->stops[number];
    bool other = w->stops[number ^ 1].edge >= w->batches->starts[1];
    right = winding_add(right, winding_of(other, stop->crosses));
    stop->ring = ring;
    stop->way = boundary_way(w->region, right, ring->operand);
    stop->previous = previous;
    stop->wraps = first + 1 == end;
    w->stops[previous].next = number;
    previous = number;
  }
}

/* Makes the stops, and links them in order along each ring. Returns false if two are too close. */
static bool walk_link(RingWalk *w, const EdgeMeeting *crossings, uint32_t count) {
  List sorted;
  list_open(&sorted, w->bends.scratch, sizeof(uint64_t));
  uint64_t *keys = list_reserve(&sorted, 2 * (size_t)count);
  for (uint32_t number = 0; number < count; number++) {
    const EdgeMeeting *c = &crossings[number / 2];
    uint32_t edge = c->edges[number % 2];
    uint32_t share = (uint32_t)(c->shares[number % 2] * ((1 << SHARE_BITS) - 1));
    keys[number] = (uint64_t)edge << EDGE_SHIFT | (uint64_t)share << NUMBER_BITS | number;
    w->stops[number] =
        (Stop){.edge = edge, .crosses = number % 2 ? -c->way : c->way, .walker = NONE};
  }
  radix_sort(keys, keys + count, count, NUMBER_BITS);
  bool are_apart = true;
  for (uint32_t i = 1; i < count; i++)
    are_apart &=
        (keys[i] - keys[i - 1] >= SHARES_APART) | ((keys[i] ^ keys[i - 1]) >> EDGE_SHIFT > 0);
  const BatchedRing *rings = w->batches->rings.items;
  for (uint32_t r = 0, end = 0; r < w->batches->rings.count && are_apart; r++) {
    uint32_t first = end;
    while (end < count && keys[end] >> EDGE_SHIFT < rings[r].last) end++;
    walk_link_ring(w, rings + r, keys + first, keys + end);
  }
  list_close(&sorted);
  return are_apart && w->batches->steps_left >= 0;
}

/* The stop whose stretch the boundary takes if it leaves a stop in a direction along its ring; or
 * NONE if it does not. */
INLINE uint32_t walk_exit(const RingWalk *w, uint32_t stop, int direction) {
  uint32_t stretch = direction > 0 ? stop : w->stops[stop].previous;
  return w->stops[stretch].way == direction ? stretch : NONE;
}

static void walk_add_crossing(RingWalk *w, uint32_t stop) {
  const Vec *points = w->batches->points.items;
  EventPoint crossing =
      event_at_crossing(points + w->stops[stop].edge, points + w->stops[stop ^ 1].edge);
  if (!event_is_unrounded(&crossing))
    LIST_PUSH(&w->bends, uint32_t, (uint32_t)w->traced->vertices.count);
  rings_add(w->traced, crossing.at);
}

/* Follows one stretch, and returns the next. The inside is on the left, so at a junction it turns
 * left. It returns NONE if the ring has been to that junction before. */
static uint32_t walk_stretch(RingWalk *w, uint32_t stretch) {
  Stop *from = &w->stops[stretch];
  const Stop *to = &w->stops[from->next];
  from->walker = rings_count(w->traced);
  walk_copy(w, from->ring, from->edge + 1, to->edge + 1, from->wraps, from->way);
  uint32_t stop = from->way > 0 ? from->next : stretch;
  int leftward = -from->way * w->stops[stop].crosses;
  uint32_t left = walk_exit(w, stop ^ 1, leftward), right = walk_exit(w, stop ^ 1, -leftward);
  if (left == NONE && right == NONE) return walk_exit(w, stop, from->way);
  walk_add_crossing(w, stop);
  if (left == NONE || right == NONE) return left == NONE ? right : left;
  w->has_junctions = true;
  return w->stops[right].walker == from->walker ? NONE : left;
}

/* Whether rounding has left a vertex next to a crossing in the middle of a straight edge. */
static bool walk_has_straightened(const RingWalk *w) {
  uint32_t start = rings_start(w->traced, rings_count(w->traced));
  uint32_t size = (uint32_t)w->traced->vertices.count - start;
  const Vec *ring = (const Vec *)w->traced->vertices.items + start;
  for (const uint32_t *bend = w->bends.items, *end = bend + w->bends.count; bend < end; bend++) {
    uint32_t at = *bend - start, before = (at ? at : size) - 1, after = at + 1 < size ? at + 1 : 0;
    if (!orientation(ring[(before ? before : size) - 1], ring[before], ring[at]) ||
        !orientation(ring[at], ring[after], ring[after + 1 < size ? after + 1 : 0]))
      return true;
  }
  return false;
}

static bool walk_ring(RingWalk *w, uint32_t first) {
  w->bends.count = 0;
  uint32_t stretch = first;
  do stretch = walk_stretch(w, stretch);
  while (stretch != first && stretch != NONE);
  if (stretch == NONE || walk_has_straightened(w)) return false;
  rings_end_ring(w->traced);
  return true;
}

INTERNAL OWN_FRAME bool overlay_by_walking(Rings *out, Batches *b, const List *meetings,
                                           Region region) {
  const EdgeMeeting *crossings = meetings->items;
  bool is_sure = meetings->count <= 1 << (NUMBER_BITS - 1);
  for (size_t i = 0; i < meetings->count; i++) is_sure &= crossings[i].way != 0;
  if (!is_sure) return false;
  uint32_t count = 2 * (uint32_t)meetings->count;
  List stops;
  list_open(&stops, meetings->scratch, sizeof(Stop));
  RingWalk w;
  w.batches = b;
  w.region = region;
  w.stops = list_reserve(&stops, count);
  w.traced = out;
  w.has_junctions = false;
  list_open(&w.bends, meetings->scratch, sizeof(uint32_t));
  is_sure = walk_link(&w, crossings, count);
  for (uint32_t i = 0; i < count && is_sure; i++)
    if (w.stops[i].way && w.stops[i].walker == NONE) is_sure = walk_ring(&w, i);
  is_sure &= out->vertices.count <= MAX_COUNT;
  out->validity = w.has_junctions ? VALID_BUT_TOUCHING : VALID_AND_APART;
  if (!is_sure) rings_clear(out);
  list_close(&w.bends);
  list_close(&stops);
  return is_sure;
}
