#include "junction.h"

/* 1 if a spoke leans further toward the caster than another, -1 if less far, and 0 if alike. */
static int spokes_compare(const JunctionEdge *a, const JunctionEdge *b) {
  if (!a->side || !b->side) return (a->side != 0) - (b->side != 0);
  double lead = vec_cross(b->lean, a->lean), play = a->play + b->play;
  if (vec_dot(a->lean, b->lean) < 0) return compare(b->lean.x, a->lean.x);
  return (lead > play) - (lead < -play);
}

/* Whether spokes on the two sides of the cast make one straight face. */
static bool spokes_in_line(const JunctionEdge *a, const JunctionEdge *b) {
  JunctionEdge opposite = *b;
  opposite.lean.x = -b->lean.x;
  return a->side && spokes_compare(a, &opposite) == 0;
}

/* The side of the cast on which it passed a spoke that points back, from `arm.a` to `arm.b`. */
static int passed_side(const Junction *j, Piece arm) {
  bool starts_beside = dot_sign(piece_span(arm), span(arm.b, j->cast.a)) < 0;
  return starts_beside ? piece_side(arm, j->cast.a) : piece_side(j->cast, arm.b);
}

/* Adds the spoke toward one end of a wall: 1 for its second, -1 for its first. */
static void add_spoke(Junction *j, Piece wall, int way, uint64_t owner) {
  Piece arm = way > 0 ? wall : piece_between(wall.b, wall.a);
  Span u = piece_span(j->cast), v = piece_span(arm);
  Scaled lengths = scaled_mul(span_length(u), span_length(v));
  double sine = unscaled_signed(scaled_div(cross_value(u, v), lengths));
  double cosine = unscaled(scaled_div(dot_value(u, v), lengths));
  double play = j->tolerance / vec_max_norm(vec_sub(arm.b, j->at));
  int across = fabs(sine) > play ? sign_of(sine) : 0;
  int passed = cosine < 0 ? passed_side(j, arm) : 0, side = passed ? passed : across;
  if (side == 0) return;
  JunctionEdge spoke = {wall, side * way, {cosine, fabs(sine)}, play, owner};
  JunctionEdge *kept = side == across ? &j->leaning[side > 0] : &j->skimmed[side > 0];
  int order = spokes_compare(&spoke, kept);
  if (order > 0 || (order == 0 && owner < kept->owner)) *kept = spoke;
}

INTERNAL void junction_add(Junction *j, Piece wall, uint64_t owner) {
  for (int way = -1; way <= 1; way += 2) {
    Vec end = way > 0 ? wall.b : wall.a;
    if (vec_max_norm(vec_sub(end, j->at)) > j->tolerance) {
      add_spoke(j, wall, way, owner);
    } else {
      int side = piece_side(j->cast, end);
      if (side) j->has_end[side > 0] = true;
    }
  }
}

INTERNAL const JunctionEdge *junction_face(const Junction *j) {
  if (junction_is_in_seam(j)) return NULL;
  for (int side = 0; side < 2; side++)
    if (j->skimmed[side].side)
      return j->leaning[!side].side ? &j->leaning[!side] : &j->skimmed[side];
  const JunctionEdge *right = &j->leaning[0], *left = &j->leaning[1];
  bool takes_left =
      spokes_in_line(left, right) ? left->owner < right->owner : spokes_compare(left, right) >= 0;
  const JunctionEdge *face = takes_left ? left : right;
  return face->side ? face : NULL;
}
