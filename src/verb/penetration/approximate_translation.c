/* For an overlap that is too deep and detailed for the curves. Moves are tried on ever wider rings
 * until one is free, and the contact is then found on the line to it. */
#include "translation.h"

enum { ESCAPE_DIRECTIONS = 32 };

/* A segment of moves from no move at all, to be walked as a contact curve is. */
static ContactCurve escape_ray(Vec way, double length) {
  return (ContactCurve){.way = way, .high = length * sqrt(vec_dot(way, way))};
}

INLINE CurveStop ray_stop(const ContactCurve *ray, double along) {
  return curve_stop(ray, along, 0);
}

/* The directions point at evenly spaced places round a square, the axes first. */
static Vec escape_direction(int i) {
  static const double slants[ESCAPE_DIRECTIONS / 4] = {0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1};
  Vec way = vec(1, slants[i / 4]);
  for (int turns = i % 4; turns > 0; turns--) way = vec_left(way);
  return way;
}

/* Shortens a ray whose far end is free, if another that is shorter than it has one too. */
static void find_shorter_ray(MoveTrial *trial, double least, ContactCurve *best) {
  const double growth = 1.25, first_share = 1.0 / 4096;
  double length = greater(least, best->high * first_share);
  while ((length *= growth) < best->high)
    for (int i = 0; i < ESCAPE_DIRECTIONS && trial->pair.budget > 0; i++) {
      ContactCurve ray = escape_ray(escape_direction(i), length), end = ray;
      CurveStop stop = ray_stop(&ray, ray.high);
      end.low = end.high; /* there is no walk to prepare for */
      if (!trial_is_free(trial, &end, &stop)) continue;
      *best = ray;
      return;
    }
}

/* Finds a free stop on a ray whose far end is free. A step past a blocker ends in contact, but
 * there may be very many to pass, so each step also halves what is left. */
static bool find_contact_on_ray(MoveTrial *trial, ContactCurve ray, CurveStop *stop) {
  *stop = ray_stop(&ray, 0);
  while (!trial_is_free(trial, &ray, stop)) {
    if (trial->pair.budget <= 0) return false;
    if (!trial_pass(trial, &ray, 1, stop)) { /* the far end is the contact */
      *stop = ray_stop(&ray, greater(ray.high, 0));
      return true;
    }
    ray.low = stop->along;
    CurveStop middle = ray_stop(&ray, (ray.low + ray.high) / 2);
    if (trial_is_free(trial, &ray, &middle)) ray.high = middle.along;
    else if (trial_pass(trial, &ray, 1, &middle)) *stop = middle;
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

/* The last resort, which takes no search: parts the bounds, and puts the two vertices that face
 * each other across them together. */
static Escape vertex_to_vertex(const ScaledPair *pair, Vec axis) {
  Vec own = furthest_vertex(pair, &pair->mover, vec_negated(axis), vec_left(axis)),
      other = furthest_vertex(pair, &pair->fixed, axis, vec_left(axis));
  return (Escape){vec_step(vec_sub(other, own), axis, pair->radius), axis};
}

INTERNAL Escape find_near_escape(MoveTrial *trial, double least) {
  ScaledPair *pair = &trial->pair;
  BoundsEscape out = bounds_escape(pair);
  ContactCurve ray = escape_ray(out.axis, out.length);
  pair->budget = escape_budget(pair, ESCAPE_ALLOWANCE / 4, 2);
  find_shorter_ray(trial, least, &ray);
  pair->budget = escape_budget(pair, ESCAPE_ALLOWANCE, 16);
  CurveStop stop;
  if (find_contact_on_ray(trial, ray, &stop)) return (Escape){stop.move, ray.way};
  return vertex_to_vertex(pair, out.axis);
}
