/* The filter for a cast at a Hull from outside: a point is swept (hull_cast.h), and the hit is made
 * a RayHit that keeps all the promises of the exact code's. */
#ifndef GEOM2D_PRIMITIVE_HULL_RAYCAST_H
#define GEOM2D_PRIMITIVE_HULL_RAYCAST_H

#include "hull_cast.h"
#include "piece_raycast.h"

/* A hit's t must be right to 2^-40 of itself, for hits_compare, and its point to a share of the
 * wall's size. Errors here go by the way from the cast's start to the far end of the wall. So they
 * serve if that is at most this many times the start's height, and the wall's size. */
#define FURTHEST_WALL 0x1p10

/* Puts a point just on the caster's side of the tangent through `base`, grown by the radius. All of
 * the hull is behind that. A coordinate that the cast does not change stays as it is.
 *
 * The normal has had up to ten roundings, and the height takes five more. Adding the
 * step then rounds each coordinate once. */
ALWAYS_INLINE Vec onto_tangent(Vec at, Vec move, Vec base, Vec normal, double radius) {
  Doubles n = doubles(normal.x, normal.y), point = doubles(at.x, at.y);
  Doubles terms = doubles_mul(n, doubles_sub(point, doubles(base.x, base.y)));
  Doubles errors = doubles_add(
      doubles_mul(doubles_abs(terms), doubles_splat(16 * ROUGH_UNIT_ROUNDOFF)),
      doubles_mul(doubles_abs(doubles_mul(n, point)), doubles_splat(2 * ROUGH_UNIT_ROUNDOFF)));
  double depth = radius - sum_of_lanes(terms) + sum_of_lanes(errors);
  if (move.x == 0) return vec(at.x, at.y + depth / normal.y);
  if (move.y == 0) return vec(at.x + depth / normal.x, at.y);
  return vec_step(at, normal, depth);
}

ALWAYS_INLINE CastOutcome hull_raycast(const Piece *cast, const Hull *target, RayHit *hit) {
  HullCast ray;
  HullHit found;
  Vec from = cast->a, move = span_vec(piece_span(*cast));
  hull_of_point(&ray.hull, from, 0);
  if (!hull_cast_open(&ray, move, lesser(cast_end(*cast), ENDLESS))) return UNSURE;
  CastOutcome outcome = hull_cast(&ray, target, ray.end, &found);
  if (outcome != SURE_HIT) return outcome == SURE_MISS ? SURE_MISS : UNSURE;

  Vec a = target->vertices[found.facet.b_from], b = target->vertices[found.facet.b_to];
  Vec normal = found.facet.normal, along = vec_sub(b, a), ahead = vec_sub(a, from);
  double radius = target->radius, length = vec_max_norm(along);
  bool is_near =
      vec_max_norm(ahead) + length <= FURTHEST_WALL * lesser(found.t * found.rate, radius + length);
  if (radius > 0) {
    if (!is_near) return UNSURE;
    hit->kind = ON_ROUND;
    hit->wall = piece_between(target->vertices[0], target->vertices[1]);
    hit->side = 1;
    hit->radius = radius;
  } else {
    hit->wall = piece_between(a, b);
    hit->side = -1;
    if (!is_near) {
      hit_at_crossing(hit, *cast);
      return SURE_HIT;
    }
    hit->kind = AT_CROSSING;
    found.over = vec_cross(ahead, along);
    found.under = vec_cross(move, along);
    hit->over = (Scaled){found.over, 0};
    hit->under = (Scaled){found.under, 0};
  }
  Doubles step = doubles_mul(doubles(move.x, move.y), doubles_splat(found.over));
  step = doubles_div(step, doubles_splat(found.under));
  Vec at = vec(from.x + lane_of(step, 0), from.y + lane_of(step, 1));
  hit->t = found.over / found.under;
  hit->normal = normal;
  hit->is_complete = true;
  if (radius == 0 && span_is_axis_aligned(span(a, b))) at = edge_foot(a, b, at);
  else if (vec_has_digits(at)) at = onto_tangent(at, move, a, normal, radius);
  else hit->is_complete = false;
  hit->at = at;
  return SURE_HIT;
}

#endif
