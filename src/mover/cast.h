/* Taking a mover straight toward a goal, as far as it can go.
 *
 * What it touches at the start is left to the contacts: an obstacle is convex, so a direction that
 * does not lead into it there never does. The cast looks for the first of the others that the mover
 * would get into by more than a share of rounding, and stops where it first touches that. There the
 * contacts decide again, and if they let it pass, it goes on. */
#ifndef GEOM2D_MOVER_CAST_H
#define GEOM2D_MOVER_CAST_H

#include "curve.h"
#include "directions.h"

/* A straight stretch of a move. */
typedef struct {
  Vec goal;
  Vec heading; /* a unit vector; it is kept apart, as a goal that is very near has no direction */
  double tolerance; /* the angle by which the heading is uncertain */
} PathSegment;

/* The segment from a position by a vector. */
INLINE PathSegment segment_by(Vec position, Vec by) {
  return (PathSegment){vec_add(position, by), vec_is_zero(by) ? by : span_unit(span_of(by)), 0};
}

/* How far from a surface a call may leave the mover, for the next to find it on that surface. */
INLINE double mover_slack(const Mover *m, Vec position) {
  return CAST_SHARE * space_rounding(&m->space, vec_max_norm(position) + m->space.size);
}

/* Goes along a segment, and reports what is crossed. Returns true at the first contact that blocks,
 * with the way along it; the mover is not yet snapped to that face. Otherwise it has reached the
 * goal or, if its coordinates are too coarse to tell its contacts by, has been left short of it. */
INTERNAL bool mover_cast(Mover *m, const PathSegment *segment, SlideDirection *dir);

/* Puts the mover exactly on a face of a contact, but not so into another. */
INTERNAL void mover_snap_to_face(Mover *m, const Contact *c, SectorSide side);

/* A cast after which a mover that is blocked is snapped to that face. */
INTERNAL bool mover_cast_onto(Mover *m, PathSegment segment, SlideDirection *dir);

/* Goes from the foot of an arc of a contact to the goal at its end, along a heading that is open.
 * Returns true if it is stopped by something that blocks. */
INTERNAL bool mover_cast_round(Mover *m, PathSegment segment, const Contact *on, const Curve *arc);

#endif
