/* intersects and within, both exact. Two shapes meet if a piece of one core comes within the sum of
 * the radii of a piece of the other, or if a filled one holds a vertex of the other. */
#ifndef GEOM2D_VERB_INTERSECTS_H
#define GEOM2D_VERB_INTERSECTS_H

#include "../shape/locate.h"

INLINE Reach shapes_reach(const Shape *a, const Shape *b, double tolerance) {
  return (Reach){shape_radius(a), shape_radius(b), tolerance};
}

/* Finds a piece of each core, p of a and q of b, such that the two are within reach. */
INTERNAL bool find_near_pieces(const Shape *a, const Shape *b, Reach reach, Piece *p, Piece *q);

/* Whether two shapes are no more than `tolerance` apart. */
INTERNAL bool shapes_within(const Shape *a, const Shape *b, double tolerance);

#define KINDS(a, b) ((a)*KIND_COUNT + (b))

/* The commonest pairs go straight to their primitive. */
ALWAYS_INLINE bool shapes_intersects(const Shape *a, const Shape *b) {
  if (LIKELY(a->kind == SEGMENT && b->kind == SEGMENT))
    return pieces_meet(segment_piece(a), segment_piece(b));
  if (a->kind > b->kind) {
    const Shape *first = b;
    b = a;
    a = first;
  }
  switch (KINDS(a->kind, b->kind)) {
  case KINDS(SEGMENT, CIRCLE):
    return piece_gap_sign(segment_piece(a), b->points[0], reach_of(b->circle.radius)) <= 0;
  case KINDS(CIRCLE, CIRCLE):
    return point_gap_sign(span(a->points[0], b->points[0]), shapes_reach(a, b, 0)) <= 0;
  case KINDS(CIRCLE, RECT):
    return point_gap_sign(span(a->points[0], box_clamp(rect_box(b), a->points[0])),
                          reach_of(a->circle.radius)) <= 0;
  case KINDS(RECT, RECT): return boxes_meet(rect_box(a), rect_box(b));
  default:
    if (a->kind == POINT) return shape_holds(b, a->points[0]);
    return boxes_meet(shape_bounds(a), shape_bounds(b)) && shapes_within(a, b, 0);
  }
}

#endif
