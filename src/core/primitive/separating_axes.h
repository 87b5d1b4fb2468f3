/* The lines that might separate two hulls: how wide the gap across each is, and how fast a move
 * closes it. */
#ifndef GEOM2D_PRIMITIVE_SEPARATING_AXES_H
#define GEOM2D_PRIMITIVE_SEPARATING_AXES_H

#include "hull.h"

/* A line that might separate a mover from an obstacle. */
typedef struct {
  Span along;  /* the mover's side is on its right */
  double gap;  /* negative if they overlap across it */
  double rate; /* how much of the gap the whole move closes */
} Axis;

INLINE Vec axis_normal(Axis axis) {
  Vec u = span_vec(axis.along);
  return vec_right(u.x == 0 || u.y == 0 ? vec(sign_of(u.x), sign_of(u.y)) : span_unit(axis.along));
}

/* Of two equal ways out, the better is the one that the move runs against less. */
INLINE bool axis_is_wider(Axis a, Axis b) {
  bool equal = fabs(a.gap - b.gap) <= 0x1p-43 * lesser(fabs(a.gap), fabs(b.gap));
  return equal && a.rate != b.rate ? a.rate < b.rate : a.gap > b.gap;
}

#define NO_AXIS ((Axis){{{0, 1}, {0, 0}}, -HUGE_VAL, HUGE_VAL})

/* Goes through the edges of two hulls without radii, as axes. */
typedef struct {
  const Hull *owner, *other;
  bool of_mover;
  uint32_t index, hint;
  Vec move;
  Line edge;
} Axes;

/* A box's own axes cover those of anything axis-aligned. */
INLINE Axes axes_of(const Hull *mover, Vec move, const Hull *obstacle) {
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
  if (axes->owner->count <= LARGE_HULL) axes->hint = NONE;
  axes->edge = hull_edge(axes->owner, axes->index++);
  axis->gap = hull_clearance(axes->other, axes->edge, &axes->hint);
  axis->along = axes->of_mover ? span_reversed(axes->edge.along) : axes->edge.along;
  axis->rate = vec_is_zero(axes->move) ? 0 : leftward(axis->along, span_of(axes->move));
  return true;
}

/* The axis across which two hulls are furthest apart, or overlap least, with the sum of their radii
 * changed by `extra`. One of them is a disc or a point. */
INTERNAL Axis round_axis(const Hull *mover, Vec move, const Hull *obstacle, double extra);

/* The axis across which two hulls that meet overlap least. */
INTERNAL Axis hulls_widest_axis(const Hull *a, const Hull *b);

#endif
