/* Contact curves. Take each move of the mover as a point. The moves at which the shapes meet form
 * their Minkowski difference, and its outline lies on curves of two sorts: a segment, where a
 * vertex of one shape slides along an edge of the other, and an arc, where a round mover rolls
 * about a vertex. Together they are the reduced convolution of the two outlines. */
#ifndef GEOM2D_VERB_PENETRATION_CONTACT_CURVES_H
#define GEOM2D_VERB_PENETRATION_CONTACT_CURVES_H

#include "scaled_pair.h"

/* A place on a curve is a number, `along`, which is 0 at the shortest move on the curve's line or
 * circle. Moves get longer both ways from there.
 *
 * A segment's moves m have direction x m = height, and `along` is way . m. Its left is the side
 * that opens the contact. An arc has the pair's radius, and `along` is a pseudo-angle from -2 to 2.
 */
typedef struct {
  Vec direction;    /* zero for an arc */
  double low, high; /* `along` at its ends */
  union {
    double height;
    Vec centre;
  };
} ContactCurve;

INLINE bool curve_is_arc(const ContactCurve *c) { return vec_is_zero(c->direction); }

INLINE ContactCurve circle_curve(Vec centre) {
  return (ContactCurve){.low = -2, .high = 2, .centre = centre};
}

/* The segment between two moves, which lie along `direction`, shifted to its left by a radius. */
INLINE ContactCurve segment_curve(Vec direction, Vec a, Vec b, double radius) {
  double from = vec_dot(direction, a), to = vec_dot(direction, b);
  double shift = radius > 0 ? radius * sqrt(vec_dot(direction, direction)) : 0;
  return (ContactCurve){.direction = direction,
                        .height = vec_cross(direction, a) + shift,
                        .low = lesser(from, to),
                        .high = greater(from, to)};
}

/* The move m with way . m = along and direction x m = height. */
INLINE Vec move_at(Vec direction, double along, double height) {
  Vec sum = vec_step(vec_times(direction, along), vec_left(direction), height);
  double norm = vec_dot(direction, direction);
  return vec(sum.x / norm, sum.y / norm);
}

/* The move at a place on a curve, and the place of a move. */
INTERNAL Vec curve_move(const ContactCurve *curve, double along, double radius);
INTERNAL double curve_along(const ContactCurve *curve, Vec move);

/* A place on a curve that is to be tried. */
typedef struct {
  Vec move;
  double along;
  /* Without a radius, `along` for the probe: a move that is a hair to the left of the segment and,
   * in a corner, far enough on to be clear of the other wall too. */
  double probe;
} CurvePoint;

INLINE CurvePoint curve_point(const ContactCurve *curve, double along, double radius) {
  return (CurvePoint){curve_move(curve, along, radius), along, along};
}

/* The place of a curve's shortest move. */
INLINE double curve_nearest(const ContactCurve *curve) { return clamp(0, curve->low, curve->high); }

/* A direction, of any length, that opens the contacts at a place. */
INTERNAL Vec curve_normal(const ContactCurve *curve, const CurvePoint *place);

/* Finds where the lines or circles of two curves meet, and returns how many such moves there are.
 */
INTERNAL int curves_crossings(const ContactCurve *c, const ContactCurve *d, double radius,
                              Vec moves[2]);

/* Takes in the curves whose shortest move is longer than `low` and no longer than `high`, unless
 * all their moves are shorter than `least`. */
typedef struct {
  double low, high, least;
} CurveBand;

/* Refills a list of ContactCurve with those in a band, or some of them if the budget runs out. */
INTERNAL void list_contact_curves(ScaledPair *pair, CurveBand band, List *curves);

#endif
