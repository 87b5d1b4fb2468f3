/* distance: branch and bound over pairs of pieces, in plain doubles, and then one accurate
 * measurement of the nearest pair. */
#ifndef GEOM2D_VERB_DISTANCE_H
#define GEOM2D_VERB_DISTANCE_H

#include "intersects.h"

typedef struct {
  double distance;
  Vec on_a, on_b;
} ClosestPoints;

/* A piece made ready for quick estimates, in coordinates scaled to be at most 2 in size. */
typedef struct {
  Vec a, along;
  double inverse, low, high;
} Ruler;

INLINE Ruler ruler_of(Piece p, double scale) {
  Vec a = vec_times(p.a, scale);
  if (p.ends != TWO_ENDS)
    return (Ruler){a, span_unit(piece_span(p)), 1, p.ends == NO_ENDS ? -HUGE_VAL : 0, HUGE_VAL};
  Vec along = vec_sub(vec_times(p.b, scale), a);
  return (Ruler){a, along, 1 / (vec_dot(along, along) + 0x1p-900), 0, 1};
}

/* The squared distance to a scaled point. Its root is within 2^-48 of the truth. */
INLINE double ruler_distance2(const Ruler *r, Vec point) {
  Vec e = vec_sub(point, r->a);
  e = vec_step(e, r->along, -clamp(vec_dot(e, r->along) * r->inverse, r->low, r->high));
  return vec_dot(e, e);
}

/* Finds a point that two shapes share, rounded, and returns whether there is one. */
INTERNAL bool find_shared_point(const Shape *a, const Shape *b, Vec *shared);

/* The distance is 0 exactly when the shapes intersect, and then both points are one that they
 * share. */
INTERNAL ClosestPoints shapes_distance(const Shape *a, const Shape *b);

#endif
