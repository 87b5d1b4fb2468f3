#include "convex_hull.h"

#include "../base/sort.h"
#include "../primitive/piece.h"

OUT_OF_LINE int hull_turn(const Vec *a, const Vec *b, const Vec *c) {
  return cross_sign(span(*a, *b), span(*a, *c));
}

static int point_order(const void *a, const void *b) {
  return vec_compare(*(const Vec *)a, *(const Vec *)b);
}

/* Lists the points that are not strictly within the quadrilateral of the four outermost, which
 * spares sorting most of them (Akl and Toussaint). */
static void list_outer_points(List *outer, const Vec *points, size_t count) {
  Vec left = points[0], low = left, right = left, high = left;
  for (size_t i = 1; i < count; i++) {
    if (points[i].x < left.x) left = points[i];
    if (points[i].y < low.y) low = points[i];
    if (points[i].x > right.x) right = points[i];
    if (points[i].y > high.y) high = points[i];
  }
  for (const Vec *p = points; p < points + count; p++)
    if (hull_turn(&left, &low, p) <= 0 || hull_turn(&low, &right, p) <= 0 ||
        hull_turn(&right, &high, p) <= 0 || hull_turn(&high, &left, p) <= 0)
      LIST_PUSH(outer, Vec, *p);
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
  list_outer_points(&outer, points, count);
  list_sort(&outer, point_order);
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
