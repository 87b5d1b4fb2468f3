/* The lower envelope of occluders about an eye: the nearest one in every direction. Two envelopes
 * merge in one pass, so divide and conquer finds it in n log n, however the occluders cross.
 *
 * Every angle here is a *pseudo-angle*, which orders directions as atan2 does with no trigonometry.
 * It runs from 0 to 4 round the diamond |x| + |y| = 1:
 *
 *                 3
 *               /   \            y
 *          4  /       \          ^
 *          0  \  eye  /  2       +--> x
 *               \   /
 *                 1
 */
#ifndef GEOM2D_LIGHT_ENVELOPE_H
#define GEOM2D_LIGHT_ENVELOPE_H

#include "../base/scratch.h"
#include "../exact/scaled.h"
#include "../world/seam.h"

#define FULL_TURN 4.0

/* An interval no wider than this is only a crack that rounding left between two occluders. */
#define SLIVER ROUNDING

INLINE double pseudo_angle(Vec v) {
  double x = v.x / (fabs(v.x) + fabs(v.y));
  return v.y < 0 ? 1 + x : 3 - x;
}

INLINE double span_pseudo_angle(Span s) {
  Vec v = span_vec(s);
  return pseudo_angle(LIKELY(vec_max_norm(v) < 0x1p1022) ? v : span_unit(s));
}

INLINE Vec pseudo_angle_direction(double angle) {
  double x = 1 - fabs(angle - 2);
  return vec(x, copysign(1 - fabs(x), angle - 2));
}

/* A segment that blocks the view. */
typedef struct {
  Vec a, b;          /* in order of angle */
  double start, end; /* their angles; it spans angle 0 if `end` is the lesser */
  Vec inverse_depth; /* its dot product with a unit direction is 1 / (the distance that way) */
  double reach2;     /* the squared distance to its further end, in the same unit */
  bool at_eye;       /* it is at distance 0: see eye_occluders.h */
} Occluder;

/* An envelope is a list of these, in order. Each starts where the one before ends, the first at 0,
 * and the last ends at FULL_TURN. */
typedef struct {
  double end;
  uint32_t occluder; /* the nearest in all these directions, or NONE */
} EnvelopeInterval;

/* Merges the occluders from index `first` on, of which there must be some, into an envelope. That
 * may be an empty list. */
INTERNAL void envelope_extend(List *intervals, const List *occluders, size_t first);

/* Whether a box is certainly behind an envelope. The box is relative to the eye, and in the same
 * unit as the occluders' `inverse_depth`. */
INTERNAL bool envelope_hides(const List *intervals, const List *occluders, Box box);

#endif
