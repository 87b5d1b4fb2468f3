/* Walking along a segment, stretch by stretch, and knowing exactly what lies on each side of it in
 * up to two shapes. Containment and overlap of interiors are read off this. Unlike a sweep, it
 * looks only near the segment, and can stop at the first stretch that settles a question. */
#ifndef GEOM2D_SHAPE_EDGE_WALK_H
#define GEOM2D_SHAPE_EDGE_WALK_H

#include "../primitive/exact_point.h"
#include "locate.h"

/* How a stretch stands to one shape. */
typedef struct {
  bool inside; /* on the side to which the nudge moves the stretch */
  int covers;  /* how many of the shape's pieces run along it */
  int earlier; /* how many of those come before the piece that is walked, if it is the shape's */
} Standing;

INLINE bool inside_opposite(Standing s) { return s.inside != (s.covers & 1); }

typedef struct {
  Piece segment;
  List events;
  size_t passed;
  ExactPoint start, end;
  /* The current stretch. */
  const ExactPoint *from, *to;
  Standing in[2];
} EdgeWalk;

/* A question about every stretch of one shape's outline. */
typedef struct Survey {
  /* Returns true to end the survey. in[0] is about `other`, and in[1] about the shape itself. */
  bool (*finds)(const EdgeWalk *walk, struct Survey *survey);
  const Shape *other;                          /* may be NULL */
  enum { NOT_OWN, OWN_COVERS, OWN_SIDES } own; /* in[1] has nothing, no `inside`, or all */
  Box within;                                  /* pieces that miss this box are left out */
} Survey;

/* Whether some stretch of a bounded shape's outline ends the survey. Pieces go in order, so that
 * the trackers carry over from each to the next. */
INTERNAL bool survey_outline(const Shape *shape, Survey *survey, Scratch *scratch);

/* For a survey of OWN_COVERS or more: whether a stretch parts its own shape's inside from the
 * outside, as it does unless an even number of edges run along it. */
INTERNAL bool is_border(const EdgeWalk *walk, Survey *survey);

#endif
