#include "separating_axes.h"

/* The sign of how far a span runs in a direction. */
OUT_OF_LINE int progress_sign(Vec from, Vec to, const Span *direction) {
  return dot_sign(span(from, to), *direction);
}

/* Whether no part of a shape's core lies further in a direction than vertex i. */
static bool is_extreme_vertex(const Convex *c, uint32_t i, Span direction) {
  const Vec *v = c->vertices;
  if (c->solid)
    return progress_sign(v[i], v[vertex_after(c, i)], &direction) <= 0 &&
           progress_sign(v[i], v[vertex_before(c, i)], &direction) <= 0;
  if (!c->edges) return true;
  Span along = piece_span(c->piece);
  int progress = progress_sign(along.from, along.to, &direction);
  return c->piece.ends == NO_ENDS ? progress == 0 : i == 0 ? progress <= 0 : progress >= 0;
}

/* Whether the closest points of two cores that are apart are vertex j of `other` and a point of the
 * owner's edge i, which that vertex is not inside. If so, gives the axis, with the owner as the
 * obstacle. This is the test of Lin and Canny: each point is extreme toward the other. It is exact,
 * as comparing rounded distances would not be. */
static bool are_closest_features(const Convex *owner, uint32_t i, const Convex *other, uint32_t j,
                                 const Reach *reach, Axis *axis) {
  Vec vertex = other->vertices[j], end;
  Line edge = convex_edge(owner, i);
  if (nearest_end(convex_piece(owner, i), vertex, &end)) {
    Span away = span(end, vertex);
    uint32_t start = owner->solid ? i : 0;
    uint32_t corner = vec_equal(end, edge.through) ? start : vertex_after(owner, start);
    if (span_is_zero(away) || !is_extreme_vertex(owner, corner, away) ||
        !is_extreme_vertex(other, j, span_reversed(away)))
      return false;
    *axis = (Axis){span_left(away), unscaled_signed(point_clearance(away, *reach)), 0};
    return true;
  }
  if (line_side(edge, vertex) == 0 || !is_extreme_vertex(other, j, span_left(edge.along)))
    return false;
  *axis = (Axis){edge.along, unscaled_signed(line_clearance(edge, vertex, *reach)), 0};
  return true;
}

/* Looks for the closest points on an edge of `owner` that has all of `other` outside it. They pair
 * it with the vertex that faces it, or with either end of a parallel edge. */
static bool find_closest_features(const Convex *owner, const Convex *other, const Reach *reach,
                                  Axis *axis) {
  const Vec *v = other->vertices;
  for (uint32_t i = 0, facing = 0; i < owner->edges; i++) {
    Line edge = convex_edge(owner, i);
    if (other->count > 1)
      facing = convex_leftmost(other, edge.along, owner->count > LARGE_CONVEX ? facing : NONE);
    if (line_side(edge, v[facing]) > 0) continue;
    if (are_closest_features(owner, i, other, facing, reach, axis)) return true;
    uint32_t beside[2] = {vertex_after(other, facing), vertex_before(other, facing)};
    Span across = span_left(edge.along);
    for (uint32_t k = 0; k < 2 && k + 1 < other->count; k++)
      if (progress_sign(v[facing], v[beside[k]], &across) == 0 &&
          are_closest_features(owner, i, other, beside[k], reach, axis))
        return true;
  }
  return false;
}

/* The axis between the closest points of two cores, unless they meet. It has no rate yet. */
static bool find_axis_between(const Convex *mover, const Convex *obstacle, Reach reach,
                              Axis *axis) {
  if (!mover->edges && !obstacle->edges) {
    Span away = span(obstacle->vertices[0], mover->vertices[0]);
    if (span_is_zero(away)) return false;
    *axis = (Axis){span_left(away), unscaled_signed(point_clearance(away, reach)), 0};
    return true;
  }
  if (find_closest_features(obstacle, mover, &reach, axis)) return true;
  if (!find_closest_features(mover, obstacle, &reach, axis)) return false;
  axis->along = span_reversed(axis->along);
  return true;
}

/* The edge across which two cores that meet overlap least. */
static Axis max_edge_separation(const Convex *mover, Vec move, const Convex *obstacle) {
  Axis widest = NO_AXIS;
  if (!mover->edges && !obstacle->edges) /* centre on centre: every way is out */
    return (Axis){vec_is_zero(move) ? widest.along : span_left(span_of(move)), 0, 0};
  Axes axes = axes_of(mover, move, obstacle);
  for (Axis axis; axes_next(&axes, &axis);)
    if (axis_separates_more(axis, widest)) widest = axis;
  return widest;
}

INTERNAL Axis max_separation_with_radii(const Convex *mover, Vec move, const Convex *obstacle,
                                        double extra) {
  Reach reach = {mover->radius, obstacle->radius, extra};
  Axis axis;
  if (find_axis_between(mover, obstacle, reach, &axis)) {
    if (!vec_is_zero(move)) axis.rate = leftward(axis.along, span_of(move));
    return axis;
  }
  axis = max_edge_separation(mover, move, obstacle);
  axis.gap -= reach_length(reach);
  return axis;
}

INTERNAL Axis convex_max_separation(const Convex *a, const Convex *b) {
  if (a->radius > 0 || b->radius > 0) return max_separation_with_radii(a, vec(0, 0), b, 0);
  return max_edge_separation(a, vec(0, 0), b);
}
