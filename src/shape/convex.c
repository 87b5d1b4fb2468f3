#include "convex.h"

#include "../base/heap.h"

INLINE bool is_lesser(Vec a, Vec b) { return vec_compare(a, b) < 0; }
HEAP(vertices, Vec, is_lesser)

/* A heapsort into falling order, as a hull is worked out where no scratch memory is at hand. */
static void sort_falling(Vec *vertices, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) vertices_push(vertices, i, vertices[i]);
  for (; count > 1; count--) vertices[count - 1] = vertices_pop(vertices, count);
}

/* Lists the vertices below the line between the two extreme ones from left to right, then the rest
 * from right to left. */
static void sort_round_hull(Outline *o) {
  Piece across = outline_extremes(o);
  uint32_t lower = 0, upper = o->count;
  for (uint32_t i = 0; i < o->count; i++)
    o->hull[piece_side(across, o->vertices[i]) <= 0 ? lower++ : --upper] = o->vertices[i];
  sort_falling(o->hull + lower, o->count - lower);
  for (uint32_t i = 0; i < lower; i++) o->hull[i] = vec_negated(o->hull[i]);
  sort_falling(o->hull, lower);
  for (uint32_t i = 0; i < lower; i++) o->hull[i] = vec_negated(o->hull[i]);
}

/* The same order for a ring that is exactly convex, which needs no sorting. */
static void copy_round_hull(Outline *o, int winding) {
  uint32_t least = ring_lowest_at(o->vertices, o->count, o->bounds.min.x);
  ring_copy_around(o->hull, o->vertices, o->count, least, o->count);
  if (winding <= 0) vertices_reverse(o->hull + 1, o->count - 1);
}

/* Rounding may have dented a polygon, or left a tiny edge pointing anywhere. Its corners have
 * neither fault. */
static void find_hull_corners(Outline *o) {
  int winding;
  if (outline_is_convex(o, 0, &winding)) copy_round_hull(o, winding);
  else sort_round_hull(o);
  Vec *hull = o->hull;
  uint32_t count = 1;
  for (uint32_t i = 1; i <= o->count; i++) {
    Vec next = hull[i < o->count ? i : 0];
    while (count > 1 && piece_side(piece_between(hull[count - 2], hull[count - 1]), next) <= 0)
      count--;
    if (i < o->count) hull[count++] = next;
  }
  o->hull_count = count;
}

/* Makes a Hull of a polygon that turns plainly the same way at each vertex, and goes round once.
 * Returns whether it does. */
static bool find_hull_normals(Outline *o) {
  const Vec *ring = o->vertices;
  uint32_t count = o->count, reversals = 0;
  copy_round_hull(o, sign_of(vec_cross(vec_sub(ring[1], ring[0]), vec_sub(ring[2], ring[1]))));
  o->hull[count] = o->hull[0];
  for (uint32_t i = 0; i < count; i++)
    if (!find_edge_normal(&o->hull[i], &o->hull[i + 1], &o->normals[i])) return false;
  o->normals[count] = o->normals[0];
  for (const Vec *normal = o->normals; normal < o->normals + count; normal++) {
    if (!(vec_cross(normal[0], normal[1]) >= LEAST_HULL_TURN)) return false;
    reversals += (normal[0].y < 0) != (normal[1].y < 0);
  }
  return reversals == 2;
}

INTERNAL void outline_find_hull(Outline *o) {
  ASSERT(o->made_convex && !o->flat);
  if (o->normals && find_hull_normals(o)) o->hull_count = o->normal_count = o->count;
  else find_hull_corners(o);
}

INTERNAL void outline_as_convex(Outline *o, Convex *c) {
  if (o->flat) {
    convex_of_piece(c, outline_extremes(o), 0);
    return;
  }
  if (!o->hull_count) outline_find_hull(o);
  convex_of_polygon(c, o->hull, o->hull_count, o->bounds);
  if (o->normal_count) c->normals = o->normals;
}
