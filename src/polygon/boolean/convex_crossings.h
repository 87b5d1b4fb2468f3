/* Where two small convex rings cross. It is a filter, which declines if a vertex of one is very
 * near the line of an edge of the other, and yet not on it.
 *
 * One that is on such a line is a *tie*, as where tiles and ramps share an edge or a corner. Ties
 * are broken as if the second ring had grown, or shrunk, by an infinitesimal factor about a point
 * inside it. The crossings that this makes are at vertices, and several may be at one. */
#ifndef GEOM2D_POLYGON_BOOLEAN_CONVEX_CROSSINGS_H
#define GEOM2D_POLYGON_BOOLEAN_CONVEX_CROSSINGS_H

#include "../../primitive/rings.h"

/* The vertices of a ring are bits of a word. Up to here, testing them all beats searching. */
enum { MOST_CONVEX = 32 };

/* It turns left, and goes on round to its second vertex. */
typedef struct {
  Vec at[MOST_CONVEX + 2];
  uint32_t size;
} ConvexRing;

typedef struct {
  Vec at;
  uint32_t edges[2];
} ConvexCrossing;

typedef struct {
  ConvexRing rings[2];
  double clearance;
  int growth; /* 1 or -1 for the way to break ties, or 0 to decline them */
  bool has_ties;
  ConvexCrossing crossings[2 * MOST_CONVEX + 1]; /* in order, and then the first again */
  uint32_t count, repeats; /* of them all, and of those that are where the next one is */
  bool starts_inside[2];   /* of the other ring; the second is set only if there is no crossing */
} ConvexPair;

/* Fills a pair from two operands, or returns false to decline. */
INTERNAL bool find_convex_crossings(ConvexPair *o, const RingsView operands[2], int growth);

/* Which ring runs outside the other from a crossing to the next. */
INLINE bool outer_operand(const ConvexPair *o, uint32_t crossing) {
  return o->starts_inside[0] == (crossing & 1);
}

#endif
