#include "convex_hull.h"

#include "../base/doubles.h"
#include "../base/sort.h"
#include "../primitive/piece.h"
#include "../primitive/ring.h"

OUT_OF_LINE int hull_turn(const Vec *a, const Vec *b, const Vec *c) {
  return cross_sign(span(*a, *b), span(*a, *c));
}

/* Directions, counterclockwise. */
enum { EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST, DIRECTIONS };

/* The outermost points in each direction, so far. Whatever is rounded, they are among the points,
 * so one that is within them is no corner. That spares sorting most (Akl and Toussaint). */
typedef struct {
  Vec corners[DIRECTIONS];
  double reach[DIRECTIONS];
  Box inner; /* a point inside this has another in each of the four quadrants round it */
} Octagon;

static void octagon_add(Octagon *o, Vec p) {
  double sum = p.x + p.y, difference = p.y - p.x;
  const double reach[DIRECTIONS] = {p.x, sum, p.y, difference, -p.x, -sum, -p.y, -difference};
  bool is_within = true;
  for (int d = 0; d < DIRECTIONS; d++) is_within &= reach[d] <= o->reach[d];
  if (is_within) return;
  Vec *c = o->corners;
  for (int d = 0; d < DIRECTIONS; d++) {
    c[d] = reach[d] > o->reach[d] ? p : c[d];
    o->reach[d] = greater(reach[d], o->reach[d]);
  }
  o->inner =
      (Box){{greater(c[SOUTH_WEST].x, c[NORTH_WEST].x), greater(c[SOUTH_WEST].y, c[SOUTH_EAST].y)},
            {lesser(c[SOUTH_EAST].x, c[NORTH_EAST].x), lesser(c[NORTH_WEST].y, c[NORTH_EAST].y)}};
}

/* Finds the octagon, and lists the points that were not in its inner box when they came. */
static void list_outer_points(List *outer, Octagon *o, const Vec *points, size_t count) {
  for (int d = 0; d < DIRECTIONS; d++) {
    o->corners[d] = points[0];
    o->reach[d] = -HUGE_VAL;
  }
  o->inner = box_at(points[0]);
  for (const Vec *p = points; p < points + count; p++) {
    Doubles at = doubles_load(p);
    if (least_lane(doubles_min(doubles_sub(at, doubles_load(&o->inner.min)),
                               doubles_sub(doubles_load(&o->inner.max), at))) > 0)
      continue;
    octagon_add(o, *p);
    LIST_PUSH(outer, Vec, *p);
  }
}

static void drop_inner_points(List *points, const Octagon *o) {
  Span sides[DIRECTIONS];
  int side_count = 0;
  for (int d = 0; d < DIRECTIONS; d++) {
    sides[side_count] = span(o->corners[d], o->corners[(d + 1) % DIRECTIONS]);
    side_count += !span_is_zero(sides[side_count]);
  }
  Vec *first = points->items, *kept = first;
  for (const Vec *p = first; p < first + points->count; p++) {
    int i = 0;
    while (i < side_count && filtered_turn(sides[i], span(sides[i].from, *p)) > 0) i++;
    if (i == 0 || i < side_count) *kept++ = *p;
  }
  points->count = (size_t)(kept - first);
}

/* Up to this many are just sorted. */
enum { FEW_POINTS = 16 };

static void insert_in_order(Vec *sorted, const Vec *points, size_t count) {
  for (size_t i = 0, at; i < count; i++) {
    for (at = i; at > 0 && vec_compare(sorted[at - 1], points[i]) > 0; at--)
      sorted[at] = sorted[at - 1];
    sorted[at] = points[i];
  }
}

/* A rough radix sort between two bounds, which leaves little for a merge sort to do. */
static void sort_by_x(List *points, double low, double high) {
  enum { BITS = 22 };
  size_t count = points->count;
  List memory, copy;
  uint64_t *keys = list_open_array(&memory, points->scratch, sizeof *keys, count);
  Vec *sorted = points->items;
  Vec *given = list_open_array(&copy, points->scratch, sizeof *given, count);
  Buckets buckets = buckets_across(low, high, BITS);
  for (size_t i = 0; i < count; i++) keys[i] = (uint64_t)bucket_of(buckets, sorted[i].x) << 32 | i;
  radix_sort(keys, (uint64_t *)(void *)given, count, 32);
  memcpy(given, sorted, count * sizeof *given);
  for (size_t i = 0; i < count; i++) sorted[i] = given[(uint32_t)keys[i]];
  list_close(&copy);
  list_close(&memory);
}

/* Adds a point to a chain, after dropping the corners past `kept` at which it would not
 * turn left. */
static void extend_chain(List *corners, size_t kept, const Vec *point) {
  const Vec *chain = corners->items;
  while (corners->count > kept &&
         hull_turn(&chain[corners->count - 2], &chain[corners->count - 1], point) <= 0)
    corners->count--;
  LIST_PUSH(corners, Vec, *point);
}

INTERNAL void convex_hull(List *corners, const Vec *points, size_t count) {
  ASSERT(count > 0 && corners->count == 0);
  List outer;
  list_open(&outer, corners->scratch, sizeof(Vec));
  if (count <= FEW_POINTS) {
    insert_in_order(list_reserve(&outer, count), points, count);
    outer.count = count;
  } else {
    Octagon octagon;
    list_outer_points(&outer, &octagon, points, count);
    drop_inner_points(&outer, &octagon);
    sort_by_x(&outer, octagon.corners[WEST].x, octagon.corners[EAST].x);
    list_sort(&outer, vec_order);
  }
  const Vec *sorted = outer.items;
  if (outer.count < 2 || vec_equal(sorted[0], sorted[outer.count - 1])) {
    LIST_PUSH(corners, Vec, points[0]); /* they are all one point */
  } else {
    for (size_t i = 0; i < outer.count; i++) extend_chain(corners, 1, &sorted[i]);
    size_t lower = corners->count;
    for (size_t i = outer.count - 1; i-- > 0;) extend_chain(corners, lower, &sorted[i]);
    corners->count--; /* the first has come round again */
  }
  list_close(&outer);
}

INTERNAL bool convex_hull_holds(const List *corners, Vec point) {
  const Vec *c = corners->items;
  size_t low = 1, high = corners->count - 1;
  if (corners->count < 3)
    return box_covers(box_between(c[0], c[high]), box_at(point)) && !hull_turn(c, c + high, &point);
  if (hull_turn(c, c + low, &point) < 0 || hull_turn(c, c + high, &point) > 0) return false;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(hull_turn(c, c + middle, &point) >= 0 ? &low : &high) = middle;
  }
  return hull_turn(c + low, c + high, &point) >= 0;
}
