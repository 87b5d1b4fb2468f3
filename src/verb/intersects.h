/* The verbs `intersects` and `within`, both exact. Two shapes meet if a piece of one core
 * comes within the sum of the radii of a piece of the other, or if a filled one holds a vertex
 * of the other. */
#ifndef GEOM2D_VERB_INTERSECTS_H
#define GEOM2D_VERB_INTERSECTS_H

#include "../primitive/capsule.h"
#include "../shape/locate.h"

/* For a shape with a radius. */
INLINE Capsule shape_capsule(const Shape *s) { return (Capsule){single_piece(s), shape_radius(s)}; }

INLINE Reach shapes_reach(const Shape *a, const Shape *b, double tolerance) {
  return (Reach){shape_radius(a), shape_radius(b), tolerance};
}

/* Finds a piece of each core, p of a and q of b, such that the two are within reach. */
INTERNAL bool find_near_pieces(const Shape *a, const Shape *b, Reach reach, Piece *p, Piece *q);

/* Whether two shapes are no more than `tolerance` apart. */
INTERNAL bool shapes_within(const Shape *a, const Shape *b, double tolerance);

INTERNAL bool shapes_intersects(const Shape *a, const Shape *b);

/* The same without its faster paths. */
INTERNAL bool general_intersects(const Shape *a, const Shape *b);

/* Whether a shape meets a disc, of any radius. */
ALWAYS_INLINE bool disc_intersects(const Shape *disc, const Shape *s) {
  Vec centre = disc->points[0];
  Reach reach = shapes_reach(disc, s, 0);
  switch (shape_core(s)) {
  case CORE_POINT: return point_gap_sign(span(centre, s->points[0]), reach) <= 0;
  case CORE_PIECE: return piece_gap_sign(single_piece(s), centre, reach) <= 0;
  case CORE_BOX: return point_gap_sign(span(centre, box_clamp(rect_box(s), centre)), reach) <= 0;
  case CORE_OUTLINE: break;
  }
  return general_intersects(disc, s);
}

/* shapes_intersects, for the verb itself, whose time would show a call. The cheapest pairs of cores
 * go straight to their primitive. */
ALWAYS_INLINE bool inlined_intersects(const Shape *a, const Shape *b) {
  if (LIKELY(a->kind == GEOM2D_SEGMENT && b->kind == GEOM2D_SEGMENT))
    return pieces_meet(segment_piece(a), segment_piece(b));
  if (a->kind == GEOM2D_RECT && b->kind == GEOM2D_RECT) return boxes_meet(rect_box(a), rect_box(b));
  bool a_first = shape_is_disc(a) && b->kind != GEOM2D_POINT;
  const Shape *disc = a_first ? a : b, *other = a_first ? b : a;
  if (!shape_is_disc(disc)) return general_intersects(a, b);
  return disc->kind == GEOM2D_POINT ? shape_holds(other, disc->points[0])
                                    : disc_intersects(disc, other);
}

#endif
