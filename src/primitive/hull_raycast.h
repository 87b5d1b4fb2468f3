/* The filter for a cast at a Hull from outside: its RayHit keeps all the promises of the exact
 * code's. */
#ifndef GEOM2D_PRIMITIVE_HULL_RAYCAST_H
#define GEOM2D_PRIMITIVE_HULL_RAYCAST_H

#include "hull_cast.h"
#include "piece_raycast.h"

/* A hit's t must be right to 2^-40 of itself, for hits_compare, and its point to a share of the
 * wall's size. Errors here go by the way from the cast's start to the far end of the wall. So they
 * serve if that is at most this many times the start's height, and the wall's size. */
#define FURTHEST_WALL 0x1p10

/* The errors in a point's height over a tangent. The normal has had up to ten roundings, and the
 * height takes five more, all of the size of its terms. A step then rounds each coordinate once. A
 * part of the normal, or a term, may also have underflowed. */
#define HEIGHT_ERROR (16 * ROUGH_UNIT_ROUNDOFF)
#define STEP_ERROR (2 * ROUGH_UNIT_ROUNDOFF)
#define UNDERFLOW_ERROR 0x1p-900

/* Puts a point just on the caster's side of the tangent through `base`, grown by the radius. All of
 * the hull is behind that. A coordinate that the cast does not change stays as it is. */
ALWAYS_INLINE Vec onto_tangent(Vec at, Vec move, Vec base, Vec normal, double radius) {
  Doubles n = doubles(normal.x, normal.y), point = doubles(at.x, at.y);
  Doubles terms = doubles_mul(n, doubles_sub(point, doubles(base.x, base.y)));
  Doubles errors =
      doubles_add(doubles_mul(doubles_abs(terms), doubles_splat(HEIGHT_ERROR)),
                  doubles_mul(doubles_abs(doubles_mul(n, point)), doubles_splat(STEP_ERROR)));
  double depth = radius - sum_of_lanes(terms) + (sum_of_lanes(errors) + UNDERFLOW_ERROR);
  if (move.x == 0) return vec(at.x, at.y + depth / normal.y);
  if (move.y == 0) return vec(at.x + depth / normal.x, at.y);
  return vec_step(at, normal, depth);
}

/* Whether a wall is near enough for plain doubles, to a start at some height over it. */
ALWAYS_INLINE bool is_near_wall(Vec from, Span wall, double radius, double height) {
  double length = vec_max_norm(span_vec(wall));
  return vec_max_norm(vec_sub(wall.from, from)) + length <=
         FURTHEST_WALL * lesser(height, radius + length);
}

/* Gives a hit its t, over / under, and its point. One that may be whole is left for hit_complete to
 * check exactly. */
ALWAYS_INLINE void place_hit(RayHit *hit, Vec from, Vec move, double over, double under, Span wall,
                             double radius) {
  Doubles step = doubles_mul(doubles(move.x, move.y), doubles_splat(over));
  step = doubles_div(step, doubles_splat(under));
  Vec at = vec(from.x + lane_of(step, 0), from.y + lane_of(step, 1)), normal = hit->normal;
  hit->t = over / under;
  hit->is_complete = true;
  if (radius == 0 && wall.from.y == wall.to.y) at.y = wall.from.y;
  else if (radius == 0 && wall.from.x == wall.to.x) at.x = wall.from.x;
  else if (vec_has_digits(at)) at = onto_tangent(at, move, wall.from, normal, radius);
  else hit->is_complete = false;
  hit->at = at;
}

/* With a radius, the cast is a sweep of a point. */
ALWAYS_INLINE CastOutcome round_raycast(const Piece *cast, const Hull *target, RayHit *hit) {
  HullCast ray;
  HullHit found;
  Vec from = cast->a, move = span_vec(piece_span(*cast));
  hull_of_point(&ray.hull, from, 0);
  if (!hull_cast_open(&ray, move, lesser(cast_end(*cast), ENDLESS))) return UNSURE;
  CastOutcome outcome = hull_cast(&ray, target, ray.end, &found);
  if (outcome != SURE_HIT) return outcome == SURE_MISS ? SURE_MISS : UNSURE;
  Span wall = span(target->vertices[found.facet.b_from], target->vertices[found.facet.b_to]);
  if (!is_near_wall(from, wall, target->radius, found.t * found.rate)) return UNSURE;
  hit->kind = ON_ROUND;
  hit->wall = piece_between(target->vertices[0], target->vertices[1]);
  hit->side = 1;
  hit->radius = target->radius;
  hit->normal = found.facet.normal;
  place_hit(hit, from, move, found.over, found.under, wall, target->radius);
  return SURE_HIT;
}

/* Without one, no gap needs timing: a line enters by the edge that runs from its left to its right.
 * Finds that edge, if both its ends are more than `clear` / |move| from the line. */
ALWAYS_INLINE CastOutcome find_crossed_edge(const Hull *h, Vec from, Vec move, double clear,
                                            uint32_t *edge) {
  Doubles left = doubles(-move.y, move.x), line = doubles_splat(vec_cross(move, from));
  Doubles last = doubles_sub(doubles_splat(vec_cross(move, h->vertices[h->count - 1])), line);
  Doubles low = last, high = last, best = doubles_splat(-DBL_MAX);
  Tags tags = tags_from(0);
  for (size_t i = 0; i < h->count; i += 2, tags = tags_after(tags)) {
    Doubles ends = doubles_sub(pair_dot(pair_load(h->vertices + i), left), line);
    Doubles crossing =
        doubles_min(DOUBLES_PICK(last, ends, 1, 2), doubles_sub(doubles_splat(0), ends));
    best = doubles_max(best, doubles_tagged(crossing, tags));
    low = doubles_min(low, ends);
    high = doubles_max(high, ends);
    last = ends;
  }
  if (greater(least_lane(low), -greatest_lane(high)) > clear) return SURE_MISS;
  *edge = hull_before(h, tag_of(greatest_lane(best)));
  return greatest_lane(best) > clear ? SURE_HIT : UNSURE;
}

ALWAYS_INLINE CastOutcome sharp_raycast(const Piece *cast, const Hull *target, RayHit *hit) {
  Vec from = cast->a, move = span_vec(piece_span(*cast));
  double magnitude = greater(target->magnitude, vec_max_norm(from));
  double margin = HULL_MARGIN * magnitude, speed = fabs(move.x) + fabs(move.y); /* errs high */
  if (!is_plain_length(magnitude) || !is_plain_length(speed)) return UNSURE;
  uint32_t edge;
  CastOutcome outcome = find_crossed_edge(target, from, move, margin * speed, &edge);
  if (outcome != SURE_HIT) return outcome;
  Span wall = span(target->vertices[edge], target->vertices[edge + 1]);
  Vec normal = target->normals[edge], ahead = vec_sub(wall.from, from);
  double gap = -vec_dot(normal, ahead), rate = -vec_dot(normal, move);
  double room = lesser(gap, lesser(cast_end(*cast), ENDLESS) * rate - gap);
  if (!(room > margin)) return room < -margin ? SURE_MISS : UNSURE;
  hit->wall = piece_between(wall.from, wall.to);
  hit->side = -1;
  if (rate < LEAST_COSINE * speed || !is_near_wall(from, wall, 0, gap)) {
    hit_at_crossing(hit, *cast);
    return SURE_HIT;
  }
  hit->kind = AT_CROSSING;
  hit->over = (Scaled){vec_cross(ahead, span_vec(wall)), 0};
  hit->under = (Scaled){vec_cross(move, span_vec(wall)), 0};
  hit->normal = normal;
  place_hit(hit, from, move, hit->over.value, hit->under.value, wall, 0);
  return SURE_HIT;
}

/* The cast does not start in the hull, or on it. */
ALWAYS_INLINE CastOutcome hull_raycast(const Piece *cast, const Hull *target, RayHit *hit) {
  if (target->radius > 0) return round_raycast(cast, target, hit);
  return target->edges > 2 ? sharp_raycast(cast, target, hit) : UNSURE;
}

#endif
