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

INTERNAL bool cuts_coincide(Circle c, Piece p, Cut on_p, Piece q, Cut on_q) {
  Span u = piece_span(p), v = piece_span(q);
  if (on_p.is_end && on_q.is_end) return vec_equal(on_p.at, on_q.at);
  if (on_q.is_end)
    return !piece_side(p, on_q.at) && dot_sign(u, span(c.centre, on_q.at)) == on_p.root;
  if (on_p.is_end) return cuts_coincide(c, q, on_q, p, on_p);
  int turn = cross_sign(u, v);
  if (turn == 0)
    return !piece_side(p, q.a) && on_p.root * span_heading(u) == on_q.root * span_heading(v);
  Line first = piece_line(p), second = piece_line(q);
  return turn * crossing_ahead_sign(first, second, c.centre, u) == on_p.root &&
         turn * crossing_ahead_sign(first, second, c.centre, v) == on_q.root &&
         crossing_power_sign(first, second, c.centre, c.radius) == 0;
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
