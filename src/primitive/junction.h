/* Chooses the normal for a ray or segment, the *cast*, that hits where several straight walls meet.
 * This is the rule for seams (world/seam.h) for a point that moves.
 *
 *                      A
 *                     /
 *       cast ------> o------- C
 *                    |
 *                    B
 *
 * Each wall leaves the *junction* o as an edge, or as two if it runs through. C is hidden behind A
 * and B, as the joint between two floor tiles is, and must give no normal. The edge that makes the
 * widest angle with the cast's direction, here B, is the *foremost*: nothing can hide it, so it
 * gives the normal.
 *
 * The exception is a wall that points back along the cast, so that the cast has *grazed* it on the
 * way in without hitting it. That wall hides every edge on its side of the cast. */
#ifndef GEOM2D_PRIMITIVE_JUNCTION_H
#define GEOM2D_PRIMITIVE_JUNCTION_H

#include "piece.h"

/* The part of a wall that leads away from a junction. */
typedef struct {
  Piece wall;
  int side;  /* of the wall that faces the caster: 1 for the left; 0 if there is no edge */
  Vec angle; /* the cosine and sine of its angle from the cast's heading, up to half a turn */
  double angular_tolerance; /* the uncertainty of that angle */
  uint64_t owner;           /* of two edges that give the same normal, the lower owner's is taken */
} JunctionEdge;

/* Each array is for the right of the cast, and then for its left. */
typedef struct {
  Piece cast;
  Vec at;
  double tolerance; /* what is this near to `at` is at the junction; it may be 0 */
  JunctionEdge foremost[2], grazed[2];
  bool has_end[2]; /* some wall ends at the junction, on that side of the cast's line */
} Junction;

/* Starts with no walls. The cast must not be a point. */
INLINE Junction junction_at(Piece cast, Vec at, double tolerance) {
  return (Junction){.cast = cast, .at = at, .tolerance = tolerance};
}

/* Adds a segment that reaches the junction. */
INTERNAL void junction_add(Junction *j, Piece wall, uint64_t owner);

/* Returns the edge that gives the normal: the foremost, the left one of two at the same angle, or
 * else a wall that was grazed. It is NULL if the walls all lie ahead along the cast, or if the cast
 * came between two that it grazed. */
INTERNAL const JunctionEdge *junction_face(const Junction *j);

/* Whether a result of junction_face is a wall that was grazed. */
INLINE bool junction_grazes(const Junction *j, const JunctionEdge *face) {
  return face == &j->grazed[0] || face == &j->grazed[1];
}

/* Whether the cast passes between the ends of two walls, through a gap that is only
 * rounding error. */
INLINE bool junction_is_crack(const Junction *j) { return j->has_end[0] && j->has_end[1]; }

/* Whether the cast came along a seam, with a wall on each side. */
INLINE bool junction_is_in_seam(const Junction *j) {
  return j->grazed[0].side && j->grazed[1].side;
}

#endif
