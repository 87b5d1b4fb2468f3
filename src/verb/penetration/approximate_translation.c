/* The fallback for an overlap that is too deep and detailed for the exact search.
 *
 * Moves in 32 directions are tested at lengths that grow by a quarter, until one is free. The
 * shapes overlap at move 0 and not at that one, so they just touch somewhere on the *ray* of moves
 * between the two. Bisection finds such a place. */
#include "translation.h"

enum { RAY_DIRECTIONS = 32 };

/* The moves from 0 to `length` in a direction, as a ContactCurve, so that the same tests apply. */
static ContactCurve ray_of_moves(Vec direction, double length) {
  return (ContactCurve){.direction = direction,
                        .high = length * sqrt(vec_dot(direction, direction))};
}

INLINE CurvePoint ray_point(const ContactCurve *ray, double along) {
  return curve_point(ray, along, 0);
}

/* Direction i, with a max norm of 1. They point at evenly spaced places round a square, the
 * axes first. */
static Vec ray_direction(int i) {
  static const double slants[RAY_DIRECTIONS / 4] = {0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1};
  Vec direction = vec(1, slants[i / 4]);
  for (int turns = i % 4; turns > 0; turns--) direction = vec_left(direction);
  return direction;
}

/* `best` is a ray whose far end is free. Replaces it with the first shorter one that is found to
 * have a free end too, if any is. */
static void find_shorter_ray(OverlapTest *test, double least, ContactCurve *best) {
  const double growth = 1.25, first_share = 1.0 / 4096;
  double length = greater(least, best->high * first_share);
  while ((length *= growth) < best->high)
    for (int i = 0; i < RAY_DIRECTIONS && test->pair.budget > 0; i++) {
      ContactCurve ray = ray_of_moves(ray_direction(i), length), end = ray;
      CurvePoint place = ray_point(&ray, ray.high);
      end.low = end.high; /* it is only tested, and never advanced along */
      if (!move_is_free(test, &end, &place)) continue;
      *best = ray;
      return;
    }
}

/* Finds a move on a ray at which the shapes just touch, given that its far end is free. Returns
 * false if the budget runs out. Advancing past a blocker always ends in contact, but there may be
 * very many to pass, so each step also halves what is left of the ray. */
static bool find_contact_on_ray(OverlapTest *test, ContactCurve ray, CurvePoint *place) {
  *place = ray_point(&ray, 0);
  while (!move_is_free(test, &ray, place)) {
    if (test->pair.budget <= 0) return false;
    if (!advance_past_blockers(test, &ray, 1, place)) { /* the far end is the contact */
      *place = ray_point(&ray, greater(ray.high, 0));
      return true;
    }
    ray.low = place->along;
    CurvePoint middle = ray_point(&ray, (ray.low + ray.high) / 2);
    if (move_is_free(test, &ray, &middle)) ray.high = middle.along;
    else if (advance_past_blockers(test, &ray, 1, &middle)) *place = middle;
  }
  return true;
}

/* Of the vertices that are furthest along an axis, the one that is furthest to one side. */
static Vec furthest_vertex(const ScaledPair *pair, const ScaledShape *of, Vec axis, Vec side) {
  Vec best = scaled_piece(pair, of, 0).a;
  for (uint32_t i = 0; i < of->count; i++) {
    Vec vertex = scaled_piece(pair, of, i).b, gain = vec_sub(vertex, best);
    if (vec_dot(gain, axis) > 0 || (vec_dot(gain, axis) == 0 && vec_dot(gain, side) > 0))
      best = vertex;
  }
  return best;
}

/* The last resort, which takes no search. Returns the move that puts the mover's rearmost vertex
 * along an axis against the fixed shape's foremost. Their bounding boxes then only touch. */
static Translation vertex_to_vertex(const ScaledPair *pair, Vec axis) {
  Vec own = furthest_vertex(pair, &pair->mover, vec_negated(axis), vec_left(axis)),
      other = furthest_vertex(pair, &pair->fixed, axis, vec_left(axis));
  return (Translation){vec_step(vec_sub(other, own), axis, pair->radius), axis};
}

INTERNAL Translation find_approximate_translation(OverlapTest *test, double least) {
  ScaledPair *pair = &test->pair;
  BoundsTranslation out = bounds_translation(pair);
  ContactCurve ray = ray_of_moves(out.axis, out.length);
  pair->budget = search_budget(pair, SEARCH_ALLOWANCE / 4, 2);
  find_shorter_ray(test, least, &ray);
  pair->budget = search_budget(pair, SEARCH_ALLOWANCE, 16);
  CurvePoint place;
  if (find_contact_on_ray(test, ray, &place)) return (Translation){place.move, ray.direction};
  return vertex_to_vertex(pair, out.axis);
}
