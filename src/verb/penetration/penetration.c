/* Two convex shapes part across their widest axis. For any others, the way out is the nearest point
 * on the outline of their Minkowski difference, which translation.h searches for. */
#include "penetration.h"

#include "../../primitive/separating_axes.h"
#include "../../shape/convex.h"
#include "translation.h"

static Penetration convex_penetration(const Shape *a, const Shape *b) {
  Convex of_a, of_b;
  shape_as_convex(a, WHOLE, &of_a);
  shape_as_convex(b, WHOLE, &of_b);
  Axis axis = convex_max_separation(&of_a, &of_b);
  return (Penetration){greater(-axis.gap, 0), axis_normal(axis)};
}

static Penetration concave_penetration(const Shape *mover, const Shape *fixed, Scratch *scratch) {
  MoveTrial trial;
  trial_open(&trial, mover, fixed, scratch);
  Escape escape;
  double least;
  if (!find_shortest_escape(&trial, &escape, &least)) escape = find_near_escape(&trial, least);
  trial_close(&trial);
  /* The shapes touch already if the move is only noise, or closes the gap that leaving out a tiny
   * radius has made. */
  if (vec_max_norm(escape.move) <= (vec_dot(escape.move, escape.opening) < 0 ? DEEP : NOISE))
    return (Penetration){0, span_unit(span_of(escape.opening))};
  return (Penetration){sqrt(vec_dot(escape.move, escape.move)) * trial.pair.unscale,
                       span_unit(span_of(escape.move))};
}

INTERNAL Penetration shapes_penetration(const Shape *a, const Shape *b, Scratch *scratch) {
  if (shape_is_convex(a) && shape_is_convex(b)) return convex_penetration(a, b);
  /* The search moves the shape that has a radius, or else the one with fewer pieces. */
  if (shape_radius(b) == 0 && shape_pieces(a) <= shape_pieces(b))
    return concave_penetration(a, b, scratch);
  Penetration way_out = concave_penetration(b, a, scratch);
  return (Penetration){way_out.depth, vec_negated(way_out.normal)};
}
