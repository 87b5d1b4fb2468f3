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

/* The shortest way out of a hull for a disc, or the way away from it. */
static Axis disc_axis(Vec centre, Reach reach, Vec move, const Hull *h) {
  Axis inner = NO_AXIS;
  Approach near = {.clearance = HUGE_VAL};
  bool outside = !h->solid;
  for (uint32_t i = 0; h->solid && i < h->edges; i++) {
    Line edge = hull_edge(h, i);
    if (line_side(edge, centre) >= 0) continue;
    Approach to_edge = piece_approach(hull_piece(h, i), centre, reach);
    if (!outside || to_edge.clearance < near.clearance) near = to_edge;
    outside = true;
  }
  if (!h->solid) near = piece_approach(h->piece, centre, reach);
  if (outside && !span_is_zero(near.away)) {
    Span along = span_left(near.away);
    return (Axis){along, near.clearance, leftward(along, span_of(move))};
  }
  for (uint32_t i = 0; i < h->edges; i++) {
    Line edge = hull_edge(h, i);

    Axis axis = {edge.along, -leftward(edge.along, span(edge.through, centre)),
                 leftward(edge.along, span_of(move))};
    if (axis_is_wider(axis, inner)) inner = axis;
  }
  if (inner.gap == -HUGE_VAL) { /* centre on centre: every way is out */
    inner.gap = inner.rate = 0;
    if (!vec_is_zero(move)) inner.along = span_left(span_of(move));
  }
  inner.gap -= reach_length(reach);
  return inner;
}

INLINE bool hulls_are_round(const Hull *a, const Hull *b) { return !a->edges || !b->edges; }

/* For hulls of which one is a disc or a point, with their radii changed by `extra`. */
static Axis round_axis(const Hull *mover, Vec move, const Hull *obstacle, double extra) {
  Reach reach = {mover->radius, obstacle->radius, extra};
  if (!mover->edges) return disc_axis(mover->vertices[0], reach, move, obstacle);
  Axis axis = disc_axis(obstacle->vertices[0], reach, vec_negated(move), mover);
  axis.along = span_reversed(axis.along);
  return axis;
}

/* The axis across which two hulls overlap least. */
static Axis hulls_widest_axis(const Hull *a, const Hull *b) {
  if (hulls_are_round(a, b)) return round_axis(a, vec(0, 0), b, 0);
  Axis widest = NO_AXIS;
  Axes axes = axes_of(a, vec(0, 0), b);
  for (Axis axis; axes_next(&axes, &axis);)
    if (axis_is_wider(axis, widest)) widest = axis;
  return widest;
}

#endif
