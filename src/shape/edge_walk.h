/* Walking along a segment, subsegment by subsegment, and knowing exactly what lies on each side of
 * it in up to two shapes. Containment and overlap of interiors are read off this. Unlike a sweep,
 * it looks only near the segment, and can stop at the first subsegment that settles a question. */
#ifndef GEOM2D_SHAPE_EDGE_WALK_H
#define GEOM2D_SHAPE_EDGE_WALK_H

#include "../primitive/exact_point.h"
#include "locate.h"

/* How a subsegment stands to one shape. */
typedef struct {
  bool inside; /* on the side to which the perturbation moves the subsegment */
  int covers;  /* how many of the shape's pieces run along it */
  int earlier; /* how many of those come before the piece that is walked, if it is the shape's */
} SubsegmentLocation;

INLINE bool inside_opposite(SubsegmentLocation s) { return s.inside != (s.covers & 1); }

typedef struct {
  Piece segment;
  List events;
  size_t passed;
  ExactPoint start, end;
  /* The current subsegment. */
  const ExactPoint *from, *to;
  SubsegmentLocation in[2];
} EdgeWalk;

/* A question about every subsegment of one shape's outline. */
typedef struct OutlineQuery {
  /* Returns true to end the query. in[0] is about `other`, and in[1] about the shape itself. */
  bool (*finds)(const EdgeWalk *walk, struct OutlineQuery *query);
  const Shape *other;                          /* may be NULL */
  enum { NOT_OWN, OWN_COVERS, OWN_SIDES } own; /* in[1] has nothing, no `inside`, or all */
  Box within;                                  /* pieces that miss this box are left out */
} OutlineQuery;

/* Whether some subsegment of a bounded shape's outline ends the query. Pieces go in order, so that
 * the caches carry over from each to the next. */
INTERNAL bool walk_outline(const Shape *shape, OutlineQuery *query, Scratch *scratch);

/* For a query of OWN_COVERS or more: whether a subsegment parts its own shape's inside from the
 * outside, as it does unless an even number of edges run along it. */
INTERNAL bool is_border(const EdgeWalk *walk, OutlineQuery *query);

#endif
