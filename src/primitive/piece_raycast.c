#include "piece_raycast.h"

#include "../base/doubles.h"

/* Brings a rounded hit point back to the caster's side of its wall, if it is `beyond` that by
 * no more than `depth`. A coordinate that the cast does not change is left exact if the other
 * will do. */
ALWAYS_INLINE void hit_retreat(RayHit *hit, Piece cast, bool beyond, double depth) {
  Vec along = span_vec(piece_span(cast));
  Doubles at = doubles_load(&hit->at), normal = doubles_load(&hit->normal);
  Doubles size = doubles_max(doubles_abs(at), doubles_abs(doubles_load(&cast.a)));
  /* Among subnormal numbers, a step would be too coarse. */
  if (!LIKELY(greater(greatest_lane(size), depth) >= DBL_MIN)) return;
  Doubles moves = doubles_splat(1); /* 0 for a coordinate that stays */
  double facing = sum_of_lanes(doubles_abs(normal));
  if (!LIKELY(along.x * along.y != 0)) {
    Doubles changes = doubles(along.x != 0, along.y != 0);
    facing = sum_of_lanes(doubles_mul(doubles_abs(normal), changes));
    if (facing > 0) moves = changes;
    else facing = 1;
  }
  /* Each coordinate steps by that depth and by its own rounding, the way that the normal points. */
  Doubles step = doubles_add(doubles_splat(depth / facing),
                             doubles_mul(doubles_abs(at), doubles_splat(DBL_EPSILON)));
  step = doubles_mul(doubles_add(step, doubles_splat(SMALLEST)),
                     doubles_mul(moves, doubles_splat(beyond)));
  at = doubles_add(at, doubles_xor(step, doubles_and(normal, doubles_splat(-0.0))));
  bool is_finite = sum_of_lanes(doubles_sub(at, at)) == 0;
  if (LIKELY(is_finite)) doubles_store(&hit->at, at);
}

/* The t of a point on the piece's line. It depends on nothing else, so walls that share a corner
 * are hit at the very same t. */
static Scaled piece_time(Piece p, Vec point) {
  Span u = piece_span(p);
  Vec along = span_vec(u);
  if (fabs(along.x) >= fabs(along.y))
    return scaled_div(scaled_difference(point.x, p.a.x), scaled_difference(u.to.x, u.from.x));
  return scaled_div(scaled_difference(point.y, p.a.y), scaled_difference(u.to.y, u.from.y));
}

INTERNAL bool hit_at_vertex(RayHit *hit, Piece cast, HitKind kind) {
  if (vec_equal(hit->at, cast.a)) return hit_at_start(hit);
  Scaled t = piece_time(cast, hit->at);
  hit->kind = kind;
  hit->is_complete = false;
  hit->t =
      cast.ends == ONE_END ? unscaled_signed(t) : faithful_time(t, vec_equal(hit->at, cast.b) - 1);
  return true;
}

INTERNAL bool capsule_raycast(const Piece *cast, const Capsule *c, RayHit *hit) {
  CapsuleCut cuts[2];
  int count = capsule_cuts(c, cast, cuts);
  int first = count > 0 && cuts[0].cut.is_end && vec_equal(cuts[0].cut.at, cast->a);
  if (first >= count || (first && cuts_are_overlap(cuts, count))) return false;
  Cut cut = cuts[first].cut;
  Scaled t = capsule_cut_time(c, cast, &cuts[first]);
  hit->kind = ON_ROUND;
  hit->is_complete = false;
  hit->wall = c->core;
  hit->radius = c->radius;
  hit->t = cast->ends == ONE_END ? unscaled_signed(t) : faithful_time(t, cut.is_end - 1);
  hit->side = cut.root == EXIT ? -1 : 1;
  hit->at = cut.at;
  hit->normal = vec_times(capsule_cut_normal(c, cast, &cuts[first]), hit->side);
  return true;
}

/* Brings a hit point that was rounded to beyond a round outline back to the caster's side. */
static void round_hit_retreat(RayHit *hit, Piece cast) {
  Piece core = hit->wall;
  Vec centre;
  Scaled height; /* about twice the way from the outline to the point, toward the caster */
  if (nearest_end(core, hit->at, &centre)) {
    Scaled power = point_gap_by_fine(false, span(centre, hit->at), reach_of(hit->radius));
    height = scaled_div(power, scaled(hit->side * hit->radius));
  } else {
    int facing = cross_sign(piece_span(core), span_of(hit->normal)) < 0 ? -1 : 1;
    Scaled left =
        shifted_height(piece_line(core), hit->at, reach_of(facing * hit->side * hit->radius));
    height = scaled_div(scaled_mul(left, scaled(2 * facing)), span_length(piece_span(core)));
  }
  hit_retreat(hit, cast, height.value < 0, fabs(unscaled(height)));
}

/* The cross product of a line with the way to a point that is very nearly on it. The result
 * errs away from `side`, so the point is truly on that side if the result says so. It is worked
 * out more closely if asked, or if the point has few significant bits and so may well be the
 * exact crossing. */
INLINE Scaled least_height(Line line, Vec p, int side, bool closely) {
  Rough height = rough_cross(NULL, line.along, span(line.through, p));
  if (LIKELY(!closely && vec_has_digits(p) && is_moderate(height.size)))
    return (Scaled){height.value - side * rough_bound(height), 0};
  return turn_by_fine(false, line.along.from, line.along.to, line.through, p);
}

/* The nearest point in a piece's bounds. */
ALWAYS_INLINE Doubles clamped_to(Piece p, Doubles point) {
  Vec start = piece_start(p), end = piece_end(p);
  Doubles a = doubles(start.x, start.y), b = doubles(end.x, end.y);
  return doubles_min(doubles_max(point, doubles_min(a, b)), doubles_max(a, b));
}

INTERNAL void hit_find_point(RayHit *hit, const Piece *path, bool closely) {
  Piece cast = *path, wall = hit->wall;
  switch (hit->kind) {
  case AT_START:
    hit->at = cast.a;
    hit->normal = vec(0, 0);
    break;
  case AT_CROSSING: {
    Span v = piece_span(wall);
    Vec at = piece_at(cast, hit->over, hit->under);
    doubles_store(&hit->at, clamped_to(wall, clamped_to(cast, doubles(at.x, at.y))));
    Scaled length = span_length(v);
    Vec normal = piece_normal(wall, hit->side);
    doubles_store(&hit->normal, doubles(normal.x, normal.y));
    if (span_is_axis_aligned(v) || !vec_is_finite(hit->at))
      break; /* the clamp put it on the wall */
    Scaled height = least_height(piece_line(wall), hit->at, hit->side, closely);
    hit_retreat(hit, cast, height.value * hit->side < 0,
                2 * fabs(unscaled(scaled_div(height, length))));
    break;
  }
  case AT_VERTEX: hit->normal = piece_normal(wall, hit->side); break;
  case END_ON: hit->normal = vec_negated(span_unit(piece_span(cast))); break;
  case ON_ROUND:
    if (vec_is_finite(hit->at)) round_hit_retreat(hit, cast);
  }
}

/* Of a round wall, the point is only rounded. */
static void hit_exact_point(const RayHit *hit, const Piece *cast, ExactPoint *point) {
  if (hit->kind == AT_CROSSING)
    exact_point_at_crossing(point, piece_line(*cast), piece_line(hit->wall));
  else exact_point_at_vertex(point, hit->at);
}

INTERNAL int near_hits_compare(const RayHit *a, const RayHit *b, const Piece *cast) {
  /* A hit at the start has no point until it is complete. */
  if (a->kind == AT_START || b->kind == AT_START || a->t == 0 || b->t == 0)
    return compare(a->t, b->t);
  ExactPoint on_a, on_b;
  hit_exact_point(a, cast, &on_a);
  hit_exact_point(b, cast, &on_b);
  Span u = piece_span(*cast);
  if (a->kind != ON_ROUND && b->kind != ON_ROUND)
    return exact_points_compare(&on_a, &on_b) * span_heading(u);
  /* A point on a round wall is measured from that wall, so it is finer than the t of a
   * long cast. */
  bool is_long = vec_max_norm(vec_sub(on_a.at, cast->a)) > vec_max_norm(on_a.at);
  if (!is_long || !vec_is_finite(on_b.at)) return compare(a->t, b->t);
  return dot_sign(u, span(on_b.at, on_a.at));
}
