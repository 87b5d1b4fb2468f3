/* The parts of an obstacle's boundary through which a ray from a point can leave it, as curves
 * that lead ever further from that point. A face or an arc gives two, which start at its *foot*:
 *
 *      <------------ foot ------------>      a face
 *                     |
 *                     o  the point
 *
 * A place on a curve is a number from 0 at the foot: the distance along a face, and along an arc
 * the tangent of half the angle, which needs no trigonometry. */
#ifndef GEOM2D_MOVER_CURVE_H
#define GEOM2D_MOVER_CURVE_H

#include "obstacle.h"

typedef struct {
  Vec base;        /* from the point: a face's foot, or an arc's centre */
  Vec normal;      /* at the foot */
  double radius;   /* of an arc, or 0 */
  double side;     /* 1 if it leads to the left of the normal, or -1 */
  double at, end;  /* the part of it that is left */
  double distance; /* from the point to `at` */
} Curve;

enum { MAX_CORNER_CURVES = 6 };

/* Finds the curves of one face of an obstacle, and of the arc about its start, and returns how many
 * there are. If the point is the arc's centre, the foot is in the unit direction `toward`. */
INTERNAL uint32_t corner_curves(const Obstacle *o, const Space *space, uint32_t face, Vec point,
                                Vec toward, Curve curves[MAX_CORNER_CURVES]);

/* A place on a curve, from the point. */
INTERNAL Vec curve_offset(const Curve *c, double place);

/* A place after `at` that is no further along the curve than a length. It may be past the end. */
INLINE double curve_place_within(const Curve *c, double length) {
  return c->at + (c->radius > 0 ? length / (2 * c->radius) * (1 + c->at * c->at) : length);
}

/* The place at which an arc has a unit normal. It is negative on the other side of the foot. */
INTERNAL double arc_place(const Curve *c, Vec normal);

/* The first place after `at` where a curve may pass some depth in an obstacle, or infinity. */
INTERNAL double curve_next_crossing(const Curve *c, Vec point, const Obstacle *o,
                                    const Space *space, double depth);

/* Cuts a curve down to its first part that is deeper than that. Returns false if there is none. */
INTERNAL bool curve_clip(Curve *c, Vec point, const Obstacle *o, const Space *space, double depth);

#endif
