/* Growing a convex core by a radius r adds a circle's circumference to its perimeter. To its area
 * it adds a disc, and r times the core's perimeter (Steiner's formula). */
#include "size.h"

#include "angle.h"
#include "measure.h"

#define PI (2 * QUARTER_TURN)

static Scaled piece_length(Piece p) {
  return piece_is_point(p) ? scaled(0) : span_length(piece_span(p));
}

static double core_length(const Shape *s) {
  LengthSum length = {0, 0};
  for (uint32_t i = 0; i < shape_pieces(s); i++)
    length = length_sum_add(length, unscaled(piece_length(shape_piece(s, i))));
  return length.sum <= DBL_MAX ? length_sum_value(length) : HUGE_VAL;
}

INTERNAL double shape_length(const Shape *s) {
  bool has_two_sides = traits[s->kind].has_radius && !shape_is_filled(s);
  return (has_two_sides ? 2 : 1) * core_length(s) + 2 * PI * shape_radius(s);
}

INTERNAL double shape_area(const Shape *s, Scratch *scratch) {
  ASSERT(shape_is_solid(s));
  if (kind_has_outline(s->kind)) return polygon_area(s, scratch);
  if (shape_core(s) == CORE_BOX) {
    ScaledVec size = scaled_span(span(rect_box(s).min, rect_box(s).max));
    return unscaled(scaled_mul(size.x, size.y));
  }
  Scaled radius = scaled(shape_radius(s));
  Scaled around = scaled_add(scaled_mul(scaled(2), piece_length(single_piece(s))),
                             scaled_mul(scaled(PI), radius));
  return unscaled(scaled_mul(around, radius));
}

INTERNAL Vec shape_centroid(const Shape *s, Scratch *scratch) {
  ASSERT(shape_is_solid(s));
  if (kind_has_outline(s->kind)) return polygon_centroid(s, scratch);
  return box_clamp(core_bounds(s), box_centre(core_bounds(s)));
}
