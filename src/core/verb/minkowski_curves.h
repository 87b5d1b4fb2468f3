/* The moves that keep one vertex in contact with one edge form a segment, and those that roll a
 * disc round a vertex form a circle. This is the geometry of such curves, in plain doubles that are
 * scaled to about 1. */
#ifndef GEOM2D_VERB_MINKOWSKI_CURVES_H
#define GEOM2D_VERB_MINKOWSKI_CURVES_H

#include "../exact/scaled.h"

typedef struct {
  Vec a, b;      /* the segment's ends, or the circle's centre twice */
  Vec normal;    /* of a segment: the way that parts the shapes */
  double radius; /* of a circle */
} Curve;

/* More than the rounding error in a point on a curve. */
#define HAIR 0x1p-46

INLINE double plain_length(Vec v) { return sqrt(vec_dot(v, v)); }
INLINE Curve circle_curve(Vec centre, double radius) {
  return (Curve){centre, centre, {0, 0}, radius};
}

/* The segment at some distance to the left (side 1) or right (-1) of another. */
INLINE Curve offset_curve(Vec a, Vec b, Vec direction, int side, double distance) {
  Vec normal = vec_times(vec_left(direction), side);
  return (Curve){vec_step(a, normal, distance), vec_step(b, normal, distance), normal, 0};
}

INLINE Vec curve_normal_at(const Curve *c, Vec p) {
  if (c->radius == 0) return c->normal;
  return vec_equal(p, c->a) ? vec(1, 0) : span_unit(span(c->a, p));
}

/* The shortest move on a curve. */
INLINE Vec curve_foot(const Curve *c) {
  if (c->radius > 0) return vec_step(c->a, curve_normal_at(c, vec(0, 0)), c->radius);
  double a = vec_cross(c->normal, c->a), b = vec_cross(c->normal, c->b);
  if (lesser(a, b) <= 0 && greater(a, b) >= 0)
    return vec_times(c->normal, vec_dot(c->a, c->normal));
  return fabs(a) < fabs(b) ? c->a : c->b;
}

/* Whether a point on a curve's line or circle is on the curve, give or take rounding. */
INLINE bool curve_spans(const Curve *c, Vec p) {
  double a = vec_cross(c->normal, vec_sub(c->a, p)), b = vec_cross(c->normal, vec_sub(c->b, p));
  return lesser(a, b) <= HAIR && greater(a, b) >= -HAIR;
}

/* Where the lines or circles of two curves meet. The circles all have the same radius. */
static int curves_crossings(const Curve *c, const Curve *d, Vec points[2]) {
  if (c->radius > d->radius) return curves_crossings(d, c, points);
  if (d->radius == 0) {
    double turn = vec_cross(c->normal, d->normal);
    if (fabs(turn) < 0x1p-40) return 0;
    Vec foot = vec_times(c->normal, vec_dot(c->a, c->normal));
    points[0] = vec_step(foot, vec_left(c->normal), vec_dot(vec_sub(d->a, foot), d->normal) / turn);
    return 1;
  }
  if (c->radius > 0 && vec_equal(c->a, d->a)) return 0;
  /* Two equal circles meet on their bisector. */
  Vec normal = c->radius > 0 ? span_unit(span(d->a, c->a)) : c->normal;
  double height = vec_dot(vec_sub(c->a, d->a), normal) * (c->radius > 0 ? 0.5 : 1);
  if (fabs(height) > d->radius + HAIR) return 0;
  double half = sqrt(greater((d->radius - height) * (d->radius + height), 0));
  for (int i = 0; i < 2; i++)
    points[i] = vec_step(vec_step(d->a, normal, height), vec_left(normal), i ? half : -half);
  return 2;
}

#endif
