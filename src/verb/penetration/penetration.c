/* Two convex shapes are parted along the axis of their maximum separation (separating_axes.h). For
 * any others, the minimum translation is the point nearest to the origin on the outline of their
 * Minkowski difference, and translation.h searches for it. */
#include "penetration.h"

#include "../../primitive/separating_axes.h"
#include "translation.h"

INTERNAL Penetration convex_penetration(const Shape *a, const Shape *b) {
  Convex of_a, of_b;
  shape_as_convex(a, WHOLE, &of_a);
  shape_as_convex(b, WHOLE, &of_b);
  Axis axis = convex_max_separation(&of_a, &of_b);
  return (Penetration){greater(-axis.gap, 0), axis_normal(axis)};
}

static Penetration concave_penetration(const Shape *mover, const Shape *fixed, Scratch *scratch) {
  OverlapTest test;
  overlap_test_open(&test, mover, fixed, scratch);
  Translation translation;
  double least = 0;
  if (!find_round_translation(&test.pair, scratch, &translation, &least) &&
      !find_minimum_translation(&test, &translation, &least))
    translation = find_approximate_translation(&test, least);
  overlap_test_close(&test);
  /* The depth is 0 if the move is no more than rounding error. It is also 0 if the move is a short
   * one toward the other shape, which only closes the gap left by ignoring a tiny radius. */
  if (vec_max_norm(translation.move) <=
      (vec_dot(translation.move, translation.normal) < 0 ? TOUCH_TOLERANCE : LENGTH_ERROR_BOUND))
    return (Penetration){0, span_unit(span_of(translation.normal))};
  return (Penetration){sqrt(vec_dot(translation.move, translation.move)) * test.pair.unscale,
                       span_unit(span_of(translation.move))};
}

INTERNAL Penetration shapes_penetration(const Shape *a, const Shape *b, Scratch *scratch) {
  if (shape_is_convex(a) && shape_is_convex(b)) return convex_penetration(a, b);
  /* The search moves the shape that has a radius, or else the one with fewer pieces. */
  if (shape_radius(b) == 0 && shape_pieces(a) <= shape_pieces(b))
    return concave_penetration(a, b, scratch);
  Penetration reversed = concave_penetration(b, a, scratch);
  return (Penetration){reversed.depth, vec_negated(reversed.normal)};
}
