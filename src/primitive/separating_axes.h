/* The separating axis test for two convex shapes, a mover and an obstacle.
 *
 * An Axis here is a line that might have one shape on each side. Its *gap* is the separation of
 * the shapes across it, and its *rate* is how much of that gap a given move closes. The maximum
 * gap over all axes is the distance between shapes that are apart, and minus the depth of shapes
 * that overlap. */
#ifndef GEOM2D_PRIMITIVE_SEPARATING_AXES_H
#define GEOM2D_PRIMITIVE_SEPARATING_AXES_H

#include "convex.h"

typedef struct {
  Span along;  /* the mover's side is on its right */
  double gap;  /* negative if they overlap across it; the sign is exact */
  double rate; /* how much of the gap the whole move closes */
} Axis;

/* Has a lower gap than any real axis. */
#define NO_AXIS ((Axis){{{0, 1}, {0, 0}}, -HUGE_VAL, HUGE_VAL})

/* The unit normal that faces the mover. */
INLINE Vec axis_normal(Axis axis) {
  Vec u = span_vec(axis.along);
  return vec_right(u.x == 0 || u.y == 0 ? vec(sign_of(u.x), sign_of(u.y)) : span_unit(axis.along));
}

/* Each gap is within 2^-44 of itself, so two that differ by no more than this share of their size
 * may truly be equal. */
#define SAME_GAP 0x1p-43

/* Whether `a` is the better axis to part the shapes along: it has the greater gap or, if the gaps
 * are equal, the move runs against it less. */
INLINE bool axis_separates_more(Axis a, Axis b) {
  bool equal = fabs(a.gap - b.gap) <= SAME_GAP * lesser(fabs(a.gap), fabs(b.gap));
  return equal && a.rate != b.rate ? a.rate < b.rate : a.gap > b.gap;
}

/* An iterator over the edges of two shapes as axes. It ignores their radii.
 *
 *   Axes axes = axes_of(mover, move, obstacle);
 *   for (Axis axis; axes_next(&axes, &axis);) ...
 */
typedef struct {
  const Convex *owner, *other; /* the shape whose edges are being visited, and the other one */
  bool of_mover;               /* whether the owner is the mover */
  uint32_t index;              /* of the owner's next edge */
  uint32_t hint;               /* for convex_separation */
  Vec move;
  Line edge; /* the one that gave the last axis */
} Axes;

/* The obstacle's edges come first. They are skipped if the mover is a box, and has the same. */
INLINE Axes axes_of(const Convex *mover, Vec move, const Convex *obstacle) {
  bool covered = mover->axis_aligned & obstacle->axis_aligned & mover->solid;
  return (Axes){.owner = covered ? mover : obstacle,
                .other = covered ? obstacle : mover,
                .of_mover = covered,
                .hint = NONE,
                .move = move};
}

INLINE bool axes_next(Axes *axes, Axis *axis) {
  if (axes->index == axes->owner->edges) {
    if (axes->of_mover || !axes->other->edges) return false;
    *axes = (Axes){axes->other, axes->owner, true, 0, NONE, axes->move, axes->edge};
  }
  if (axes->owner->count <= LARGE_CONVEX) axes->hint = NONE;
  axes->edge = convex_edge(axes->owner, axes->index++);
  axis->gap = convex_separation(axes->other, axes->edge, &axes->hint);
  axis->along = axes->of_mover ? span_reversed(axes->edge.along) : axes->edge.along;
  axis->rate = vec_is_zero(axes->move) ? 0 : leftward(axis->along, span_of(axes->move));
  return true;
}

/* Returns the axis with the greatest gap for any two convex shapes, with the sum of their radii
 * changed by `extra`. If their cores are apart, it is perpendicular to the line between the closest
 * points. Otherwise it is an edge. The obstacle may be a ray or a line. The time is linear in the
 * number of vertices. */
INTERNAL Axis max_separation_with_radii(const Convex *mover, Vec move, const Convex *obstacle,
                                        double extra);

/* The same for two shapes that are known to meet, and are at rest. */
INTERNAL Axis convex_max_separation(const Convex *a, const Convex *b);

#endif
