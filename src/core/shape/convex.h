/* Shapes as hulls. */
#ifndef GEOM2D_SHAPE_CONVEX_H
#define GEOM2D_SHAPE_CONVEX_H

#include "../base/heap.h"
#include "../primitive/hull.h"
#include "shape.h"

INLINE bool shape_is_convex(const Shape *s) {
  return !kind_has_outline(s->kind) || s->outline->made_convex || s->outline->flat;
}

/* Whether a shape can be swept and moved: it is convex and has area. */
INLINE bool shape_is_mover(const Shape *s) {
  if (s->kind == RECT) return rect_has_area(s);
  return s->kind == POLYGON ? s->outline->made_convex && !s->outline->flat : shape_radius(s) > 0;
}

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
  Vec least = outline_extremes(o).a;
  uint32_t at = 0;
  while (!vec_equal(o->vertices[at], least)) at++;
  for (uint32_t i = 0; i < o->count; i++) {
    o->hull[i] = o->vertices[at];
    at = winding > 0 ? o->next[at] : (at ? at : o->count) - 1;
  }
}

/* Works out the corners of a polygon that was made convex and is not flat, turning left. Rounding
 * may have dented it, or left a tiny edge pointing anywhere; the corners have no such faults.
 */
static void find_hull(Outline *o) {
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

static void outline_hull(Outline *o, Hull *h) {
  if (o->flat) {
    hull_of_piece(h, outline_extremes(o), 0);
    return;
  }
  if (!o->hull_count) find_hull(o);
  hull_of_polygon(h, o->hull, o->hull_count, o->bounds);
}

/* Stands for all of a shape where the index of a piece is asked for. */
#define WHOLE NONE

/* The hull of one piece of a shape or, if it is convex, of the whole. */
INLINE void shape_hull(const Shape *s, uint32_t piece, Hull *h) {
  if (piece == WHOLE && s->kind == RECT) hull_of_box(h, rect_box(s));
  else if (piece == WHOLE && kind_has_outline(s->kind)) outline_hull(s->outline, h);
  else hull_of_piece(h, shape_piece(s, piece == WHOLE ? 0 : piece), shape_radius(s));
}

#endif
