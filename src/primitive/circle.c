#include "circle.h"

INTERNAL Vec chord_normal(const Chord *chord, Span u, Root root, Scaled radius) {
  return point_off(vec(0, 0), u, chord_along(chord, root), chord->height,
                   scaled_mul(chord->length2, radius));
}

INTERNAL Scaled chord_time(const Chord *chord, Line line, Vec centre, Reach reach, Root root) {
  Span e = span(line.through, centre);
  Scaled middle = dot_value(line.along, e), along = chord_along(chord, root);
  if (sign_of(middle.value) * (int)root >= 0)
    return scaled_div(scaled_add(middle, along), chord->length2);
  return scaled_div(point_gap_value(e, reach), scaled_add(middle, scaled_negated(along)));
}

INTERNAL int circles_cuts(Circle a, Circle b, Vec points[2]) {
  Span e = span(a.centre, b.centre);
  Scaled apart = point_gap_value(e, (Reach){a.radius, b.radius, 0});
  if (apart.value > 0) return 0;
  Scaled unnested = point_gap_value(e, (Reach){a.radius, -b.radius, 0});
  if (unnested.value < 0) return 0;
  Scaled length2 = span_length2(e), twice = scaled_add(length2, length2);
  Scaled along = scaled_add(length2, scaled_mul(scaled_difference(a.radius, b.radius),
                                                scaled_difference(a.radius, -b.radius)));
  Scaled left = scaled_sqrt(scaled_abs(scaled_mul(apart, unnested)));
  points[0] = point_off(a.centre, e, along, scaled_negated(left), twice);
  points[1] = point_off(a.centre, e, along, left, twice);
  return left.value == 0 ? 1 : 2;
}
