/* The normal for a cast that hits where straight walls meet: the rule for seams, applied to a
 * point.
 *
 * Each wall leaves the junction as a *spoke*, or as two if it runs through. A wall hides all that
 * lies behind it as the cast sees it, so the spoke that leans furthest toward the caster is never
 * buried in a seam, and gives the normal. The exception is a wall that the cast has *skimmed* on
 * its way in, without meeting it. That hides every spoke on its side of the cast. */
#ifndef GEOM2D_PRIMITIVE_JUNCTION_H
#define GEOM2D_PRIMITIVE_JUNCTION_H

#include "piece.h"

typedef struct {
  Piece wall;
  int side;  /* of the wall that faces the caster: 1 for the left; 0 if there is no spoke */
  Vec angle; /* the cosine and sine of its angle from the cast's heading, up to half a turn */
  double angular_tolerance; /* the uncertainty of that angle */
  uint64_t owner; /* of two spokes that give the same normal, the lower owner's is taken */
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

/* The spoke that gives the normal: the one that leans furthest, the left one of two that lean
 * alike, or else a wall that was skimmed. It is NULL if the walls all lie ahead along the cast, or
 * if the cast came between two that it skimmed. */
INTERNAL const JunctionEdge *junction_face(const Junction *j);

INLINE bool junction_grazes(const Junction *j, const JunctionEdge *face) {
  return face == &j->grazed[0] || face == &j->grazed[1];
}

/* Whether the cast passes between the ends of two walls, through a crack that rounding left. */
INLINE bool junction_is_crack(const Junction *j) { return j->has_end[0] && j->has_end[1]; }

/* Whether the cast came along a seam, with a wall on each side. */
INLINE bool junction_is_in_seam(const Junction *j) {
  return j->grazed[0].side && j->grazed[1].side;
}

#endif
