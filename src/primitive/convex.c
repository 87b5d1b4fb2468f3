#include "convex.h"

INTERNAL Vec convex_normal(const Convex *c, uint32_t i) {
  return c->normals ? c->normals[i] : vec_right(span_unit(convex_edge(c, i).along));
}

INTERNAL double slanted_leftward(Vec a, Vec b, Vec c, Vec d) {
  return unscaled_signed(scaled_div(turn_value(a, b, c, d), span_length(span(a, b))));
}

INTERNAL uint32_t search_leftmost(const Convex *c, Span direction, uint32_t hint) {
  const Vec *v = c->vertices;
  uint32_t best = hint == NONE ? 0 : hint;
  if (hint == NONE) {
    for (uint32_t i = 1; i < c->count; i++)
      if (cross_sign(direction, span(v[best], v[i])) > 0) best = i;
    return best;
  }
  for (uint32_t way = 0; way < 2; way++)
    for (uint32_t steps = 0; steps < c->count; steps++) {
      uint32_t next = way ? vertex_before(c, best) : vertex_after(c, best);
      if (cross_sign(direction, span(v[best], v[next])) < 0) break;
      best = next;
    }
  return best;
}

/* A unit vector is rounded, so a side that is square to it may seem to be off by this angle. */
#define UNIT_ANGULAR_TOLERANCE 0x1p-46

INTERNAL Piece convex_face(const Convex *c, Vec unit, double tolerance) {
  if (!c->solid && c->piece.ends != TWO_ENDS &&
      fabs(vec_dot(span_unit(piece_span(c->piece)), unit)) <= UNIT_ANGULAR_TOLERANCE)
    return c->piece;
  Vec top = convex_support(c, unit), along = vec_left(unit);
  Piece face = piece_between(top, top);
  for (uint32_t i = 0; i < c->count; i++) {
    Vec v = c->vertices[i];
    double below = -quarter_height(v, top, unit);
    if (below > tolerance / 4 + UNIT_ANGULAR_TOLERANCE * fabs(quarter_height(v, top, along)))
      continue;
    if (quarter_height(v, face.a, along) < 0) face.a = v;
    if (quarter_height(v, face.b, along) > 0) face.b = v;
  }
  if (c->radius == 0) return face;
  return piece_between(vec_step(face.a, unit, c->radius), vec_step(face.b, unit, c->radius));
}

INTERNAL Vec face_nearest(Piece face, Vec point) {
  bool is_finite = vec_is_finite(point) && vec_is_finite(face.a) && vec_is_finite(face.b);
  return piece_is_point(face) || !is_finite ? face.a
                                            : piece_project_point(face, point, reach_of(0)).foot;
}
