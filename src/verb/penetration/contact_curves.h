/* Contact curves: the moves at which a vertex of one shape just touches the other.
 *
 * Plot each move of the mover as a point. The moves at which the shapes meet form a region, their
 * Minkowski difference, and the minimum translation is the point of its outline that is nearest to
 * the origin. That outline is made of parts of two sorts of curve:
 *
 *   - a segment, for the moves that put a vertex of one shape on an edge of the other;
 *   - an arc, for the moves that put a round mover's cap against a vertex.
 *
 * Together they are the reduced convolution of the two outlines. Much of it lies inside the region,
 * so each move that is taken from a curve has to be tested (overlap_test.h). */
#ifndef GEOM2D_VERB_PENETRATION_CONTACT_CURVES_H
#define GEOM2D_VERB_PENETRATION_CONTACT_CURVES_H

#include "scaled_pair.h"

/* A place on a curve is a number, `along`. It is 0 at the move nearest to the origin on the curve's
 * whole line or circle, so moves get longer both ways from there.
 *
 *          low      0            high
 *           o-------+-------------o--> direction
 *                   |
 *                   | height
 *                   O  the origin: no move
 *
 * A segment's moves m have direction x m = height, and `along` is direction . m. A move to the left
 * of the segment parts the vertex from the edge. An arc has the mover's radius, and its `along` is
 * a pseudo-angle from -2 to 2. */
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

/* The move m with direction . m = along and direction x m = height. */
INLINE Vec move_at(Vec direction, double along, double height) {
  Vec sum = vec_step(vec_times(direction, along), vec_left(direction), height);
  double norm = vec_dot(direction, direction);
  return vec(sum.x / norm, sum.y / norm);
}

/* The move at a place on a curve, and the place of a move. */
INTERNAL Vec curve_move(const ContactCurve *curve, double along, double radius);
INTERNAL double curve_along(const ContactCurve *curve, Vec move);

/* A move on a curve that is to be tested. */
typedef struct {
  Vec move;
  double along;
  /* For a mover with no radius, `along` for the *probe*. That is a move PROBE_MARGIN to the left
   * of the segment, where the contact has plainly opened. Where the curve comes out from behind a
   * blocker at a slant, the probe is further along than the move, so as to be clear of the
   * blocker too. */
  double probe;
} CurvePoint;

INLINE CurvePoint curve_point(const ContactCurve *curve, double along, double radius) {
  return (CurvePoint){curve_move(curve, along, radius), along, along};
}

/* The `along` of a curve's shortest move. */
INLINE double curve_nearest(const ContactCurve *curve) { return clamp(0, curve->low, curve->high); }

/* Returns a direction, of any length, in which the shapes part from a move on a curve. */
INTERNAL Vec curve_normal(const ContactCurve *curve, const CurvePoint *place);

/* Finds where the lines or circles of two curves meet, and returns how many such moves
 * there are. Each curve is followed by its radius. */
INTERNAL int curves_crossings(const ContactCurve *c, double c_radius, const ContactCurve *d,
                              double radius, Vec moves[2]);

/* Selects the curves whose shortest move is longer than `low` and no longer than `high`, except
 * those whose moves are all shorter than `least`. */
typedef struct {
  double low, high, least;
} CurveBand;

/* Refills a list of ContactCurve with those in a band, or some of them if the budget runs out. */
INTERNAL void list_contact_curves(ScaledPair *pair, CurveBand band, List *curves);

#endif
