/* Walks along a shape's outline, and knows exactly what lies on each side of it, in that shape and
 * in another. `contains` is built on this.
 *
 * Each edge is split into *subsegments* wherever an edge of either shape crosses it, or starts or
 * stops running along it:
 *
 *                     +-----------+
 *       o-------------x-----------x--------o    one edge, in three subsegments
 *          outside    |  inside   | outside
 *                     +-----------+
 *
 * Unlike a plane sweep, this looks only near the edge, and can stop at the first subsegment that
 * settles a question. */
#ifndef GEOM2D_SHAPE_EDGE_WALK_H
#define GEOM2D_SHAPE_EDGE_WALK_H

#include "../primitive/exact_point.h"
#include "locate.h"

/* Where a subsegment lies relative to one shape. */
typedef struct {
  bool inside; /* on the side to which the perturbation moves the subsegment */
  int covers;  /* how many of the shape's pieces run along it */
  int earlier; /* how many of those come before the piece that is walked, if it is the shape's */
} SubsegmentLocation;

/* Whether the shape is on the subsegment's other side. Each edge along it flips the
 * even-odd rule. */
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

/* A predicate to try on each subsegment of one shape's outline. */
typedef struct OutlineQuery {
  /* Returns true to end the query. in[0] is about `other`, and in[1] about the shape itself. */
  bool (*finds)(const EdgeWalk *walk, struct OutlineQuery *query);
  const Shape *other;                          /* may be NULL */
  enum { NOT_OWN, OWN_COVERS, OWN_SIDES } own; /* in[1] has nothing, no `inside`, or all */
  Box within;                                  /* pieces that miss this box are left out */
  /* These may be NULL. The first is asked of each piece in turn, and returns true to leave it out.
   * The second is told of each piece that meets the one being walked: `shape` is as in `in`. */
  bool (*skips)(struct OutlineQuery *query, uint32_t index);
  void (*meets)(struct OutlineQuery *query, int shape, uint32_t index, const EdgeWalk *walk);
} OutlineQuery;

/* Whether a query's predicate holds for some subsegment of a bounded shape's outline. The pieces go
 * in order, so that the location of each one's end serves for the start of the next. */
INTERNAL bool walk_outline(const Shape *shape, OutlineQuery *query, Scratch *scratch);

/* Remembers whether one point is inside a shape. A chain of segments is then located only once. */
typedef struct {
  const Shape *shape;
  Vec at;
  bool inside;
} LocationCache;

INLINE LocationCache location_cache_of(const Shape *shape) {
  return (LocationCache){shape, {NAN, NAN}, false};
}

/* One step of walk_outline. The caches are of the query's `other`, and of the shape whose piece it
 * is. */
INTERNAL bool walk_piece(OutlineQuery *query, LocationCache caches[2], uint32_t index,
                         Scratch *scratch);

/* For a query of OWN_COVERS or more: whether a subsegment parts its own shape's inside from the
 * outside, as it does unless an even number of edges run along it. */
INTERNAL bool is_border(const EdgeWalk *walk, OutlineQuery *query);

#endif
