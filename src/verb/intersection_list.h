/* Merges the places where pieces meet, so that each is reported once. A place is a point, or an
 * *overlap*: a segment along which two pieces run together. Overlaps that continue one another are
 * joined, and points that repeat or lie on an overlap are dropped. */
#ifndef GEOM2D_VERB_INTERSECTION_LIST_H
#define GEOM2D_VERB_INTERSECTION_LIST_H

#include "../base/scratch.h"
#include "../primitive/exact_point.h"

typedef struct {
  ExactPoint point; /* the point, or an overlap's start */
  Vec end;          /* of an overlap */
  uint32_t edge;    /* the piece of the first shape on which it lies */
  int heading;      /* of that piece */
  bool is_overlap;
} Intersection;

/* Adds what two pieces share, if anything, to a list of Intersection. One of them has two ends. */
INTERNAL void intersections_add(List *places, Piece p, uint32_t edge, Piece q);

/* An overlap from its lesser end to its greater. */
INTERNAL Piece intersection_overlap(const Intersection *p);

/* Leaves each place once in a list of Intersection, in order of `edge` and then along that edge. */
INTERNAL void intersections_merge(List *list);

#endif
