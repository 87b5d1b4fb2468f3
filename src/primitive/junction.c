#include "junction.h"

/* 1 if edge a makes a wider angle with the cast's direction than b does, -1 if a narrower one, and
 * 0 if they are the same within their tolerances. A missing edge comes last. */
static int junction_edges_compare(const JunctionEdge *a, const JunctionEdge *b) {
  if (!a->side || !b->side) return (a->side != 0) - (b->side != 0);
  double lead = vec_cross(b->angle, a->angle),
         angular_tolerance = a->angular_tolerance + b->angular_tolerance;
  if (vec_dot(a->angle, b->angle) < 0) return compare(b->angle.x, a->angle.x);
  return (lead > angular_tolerance) - (lead < -angular_tolerance);
}

/* Whether edges on the two sides of the cast make one straight face. */
static bool junction_edges_in_line(const JunctionEdge *a, const JunctionEdge *b) {
  JunctionEdge opposite = *b;
  opposite.angle.x = -b->angle.x;
  return a->side && junction_edges_compare(a, &opposite) == 0;
}

/* For an edge that points back toward the caster, from `outgoing.a` at the junction to
 * `outgoing.b`: the side of the cast on which it lay as the cast went by. That is 1 for the left
 * and -1 for the right. */
static int passed_side(const Junction *j, Piece outgoing) {
  bool starts_beside = dot_sign(piece_span(outgoing), span(outgoing.b, j->cast.a)) < 0;
  return starts_beside ? piece_side(outgoing, j->cast.a) : piece_side(j->cast, outgoing.b);
}

/* Adds the edge that leads toward one end of a wall: `way` is 1 for its second, and -1 for
 * its first. */
static void add_junction_edge(Junction *j, Piece wall, int way, uint64_t owner) {
  Piece outgoing = way > 0 ? wall : piece_between(wall.b, wall.a);
  Span u = piece_span(j->cast), v = piece_span(outgoing);
  Scaled lengths = scaled_mul(span_length(u), span_length(v));
  double sine = unscaled_signed(scaled_div(cross_value(u, v), lengths));
  double cosine = unscaled(scaled_div(dot_value(u, v), lengths));
  double angular_tolerance = j->tolerance / vec_max_norm(vec_sub(outgoing.b, j->at));
  int across = fabs(sine) > angular_tolerance ? sign_of(sine) : 0;
  int passed = cosine < 0 ? passed_side(j, outgoing) : 0, side = passed ? passed : across;
  if (side == 0) return;
  JunctionEdge edge = {wall, side * way, {cosine, fabs(sine)}, angular_tolerance, owner};
  JunctionEdge *kept = side == across ? &j->foremost[side > 0] : &j->grazed[side > 0];
  int order = junction_edges_compare(&edge, kept);
  if (order > 0 || (order == 0 && owner < kept->owner)) *kept = edge;
}

INTERNAL void junction_add(Junction *j, Piece wall, uint64_t owner) {
  for (int way = -1; way <= 1; way += 2) {
    Vec end = way > 0 ? wall.b : wall.a;
    if (vec_max_norm(vec_sub(end, j->at)) > j->tolerance) {
      add_junction_edge(j, wall, way, owner);
    } else {
      int side = piece_side(j->cast, end);
      if (side) j->has_end[side > 0] = true;
    }
  }
}

INTERNAL const JunctionEdge *junction_face(const Junction *j) {
  if (junction_is_in_seam(j)) return NULL;
  for (int side = 0; side < 2; side++)
    if (j->grazed[side].side)
      return j->foremost[!side].side ? &j->foremost[!side] : &j->grazed[side];
  const JunctionEdge *right = &j->foremost[0], *left = &j->foremost[1];
  bool takes_left = junction_edges_in_line(left, right) ? left->owner < right->owner
                                                        : junction_edges_compare(left, right) >= 0;
  const JunctionEdge *face = takes_left ? left : right;
  return face->side ? face : NULL;
}
