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
  OverlapTest test;
  overlap_test_open(&test, mover, fixed, scratch);
  Translation translation;
  double least;
  if (!find_minimum_translation(&test, &translation, &least))
    translation = find_approximate_translation(&test, least);
  overlap_test_close(&test);
  /* The shapes touch already if the move is only noise, or closes the gap that leaving out a tiny
   * radius has made. */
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
