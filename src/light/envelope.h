/* The lower envelope of walls about an eye: the nearest wall in every direction. Two envelopes
 * merge in one pass, so halving the walls finds it in n log n, however they cross.
 *
 * Directions are ordered by a *bearing* that needs no trigonometry: it runs from 0 to 4 round the
 * diamond |x| + |y| = 1, as atan2 runs from -pi to pi. */
#ifndef GEOM2D_LIGHT_ENVELOPE_H
#define GEOM2D_LIGHT_ENVELOPE_H

#include "../base/scratch.h"
#include "../exact/scaled.h"
#include "../world/seam.h"

#define FULL_TURN 4.0

/* A step that is no wider than this shows only a crack that rounding left between two walls. */
#define SLIVER ROUNDING

INLINE double bearing_of(Vec v) {
  double x = v.x / (fabs(v.x) + fabs(v.y));
  return v.y < 0 ? 1 + x : 3 - x;
}

INLINE double span_bearing(Span s) {
  Vec v = span_vec(s);
  return bearing_of(LIKELY(vec_max_norm(v) < 0x1p1022) ? v : span_unit(s));
}

INLINE Vec bearing_direction(double bearing) {
  double x = 1 - fabs(bearing - 2);
  return vec(x, copysign(1 - fabs(x), bearing - 2));
}

typedef struct {
  Vec a, b;          /* in order of bearing */
  double start, end; /* their bearings; the wall passes bearing 0 if `end` is the lesser */
  Vec nearness;      /* its dot product with a direction is 1 / (the distance that way) */
  bool blinds;       /* it stands at the eye itself */
} Wall;

/* An envelope is a list of these, which ends at FULL_TURN. Up to `end` from the step before, the
 * nearest wall is this one, or NONE. */
typedef struct {
  double end;
  uint32_t wall;
} Step;

/* Takes the walls from `first` on into an envelope, which may be an empty list. There must be some.
 */
INTERNAL void envelope_extend(List *steps, const List *walls, size_t first);

/* Whether a box is certainly behind an envelope. It is measured from the eye, in the unit of the
 * walls' `nearness`. */
INTERNAL bool envelope_hides(const List *steps, const List *walls, Box box);

#endif
