#include "separating_axes.h"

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
INTERNAL Axis round_axis(const Hull *mover, Vec move, const Hull *obstacle, double extra) {
  Reach reach = {mover->radius, obstacle->radius, extra};
  if (!mover->edges) return disc_axis(mover->vertices[0], reach, move, obstacle);
  Axis axis = disc_axis(obstacle->vertices[0], reach, vec_negated(move), mover);
  axis.along = span_reversed(axis.along);
  return axis;
}

/* The axis across which two hulls overlap least. */
INTERNAL Axis hulls_widest_axis(const Hull *a, const Hull *b) {
  if (hulls_are_round(a, b)) return round_axis(a, vec(0, 0), b, 0);
  Axis widest = NO_AXIS;
  Axes axes = axes_of(a, vec(0, 0), b);
  for (Axis axis; axes_next(&axes, &axis);)
    if (axis_is_wider(axis, widest)) widest = axis;
  return widest;
}
