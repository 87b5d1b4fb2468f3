/* Where a piece meets the outline of a capsule: all the points within a radius of a segment, its
 * *core*. A circle is the capsule whose core is a point.
 *
 *           s------ side ------s
 *         /                      '.
 *    cap |  a------ core ------b  | cap
 *         '.                     /
 *           s------ side ------s
 *
 * The outline is two straight *sides* and two half circles, the *caps*, which join at the four
 * *shoulders* s. Shoulders are seldom doubles, yet every decision here is exact. */
#ifndef GEOM2D_PRIMITIVE_CAPSULE_H
#define GEOM2D_PRIMITIVE_CAPSULE_H

#include "circle.h"

typedef struct {
  Piece core;    /* with two ends */
  double radius; /* positive */
} Capsule;

/* A Cut (circle.h) of a capsule's outline, with the side or cap that it is on. */
typedef struct {
  Cut cut;
  int side;    /* 1 on the side to the left of the core, -1 on the right one, 0 on a cap */
  Vec centre;  /* of the cap */
  Chord chord; /* through the cap's circle, unless the piece is a point */
} CapsuleCut;

/* Finds where a piece meets the outline, in order along the piece, and returns how many places
 * there are. A piece that runs along a side gives the two ends of what they share. */
INTERNAL int capsule_cuts(const Capsule *c, const Piece *p, CapsuleCut cuts[2]);

/* Whether a result of capsule_cuts is the two ends of an overlap with a side, and not
 * two points. */
INLINE bool cuts_are_overlap(const CapsuleCut cuts[2], int count) {
  return count == 2 && cuts[1].cut.root == TANGENT;
}

/* The t of a cut on a piece that is not a point, and the unit normal that points outward there. */
INTERNAL Scaled capsule_cut_time(const Capsule *c, const Piece *p, const CapsuleCut *cut);
INTERNAL Vec capsule_cut_normal(const Capsule *c, const Piece *p, const CapsuleCut *cut);

/* Whether a cut of p and a cut of q are exactly the same place. Neither is part of an overlap. */
INTERNAL bool cuts_coincide(const Capsule *c, Piece p, const CapsuleCut *on_p, Piece q,
                            const CapsuleCut *on_q);

/* Where a line crosses that of one side of a core, which may be endless and has two radii: -1
 * before the shoulder at its start, 1 after the one at its end, or else 0. `turn` is the sign of
 * core x line, and is not 0. */
INTERNAL int passed_shoulder(Piece core, Reach reach, Line line, int turn, int side);

/* Returns how far a point lies to the left of a line that has been shifted leftward by `shift`,
 * times the length of the line's span u: that is u x (point - through) - shift * |u|. The terms of
 * `shift` may be negative. The sign is exact, and the relative error is small even for a point that
 * is very nearly on the shifted line. */
INTERNAL Scaled shifted_height(Line line, Vec point, Reach shift);

#endif
