/* Measuring one convex piece of a solid against what a physics engine can take, and trimming a
 * piece so that it is convex. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_CONVEX_PIECE_H
#define GEOM2D_POLYGON_TRIANGULATE_CONVEX_PIECE_H

#include "../../primitive/ring.h"

typedef struct {
  uint32_t most_corners; /* 3 or more */
  double least_width;
} PieceLimits;

/* 1 if a ring turns left at a vertex, 0 if it goes straight on, and -1 if it turns right or back.
 */
INTERNAL int convex_turn_at(const Vec *from, const Vec *at, const Vec *to);

/* Copies the *corners* of a ring, which are the vertices at which it does not go straight on.
 * Returns how many there are, or 0 if it turns right or back anywhere. */
INTERNAL uint32_t convex_corners(const Vec *ring, uint32_t count, Vec *corners);

/* Finds the corners of a large convex part of a ring that turns left, and may touch itself. Returns
 * how many there are, which is at most `most`, or 0 if it finds none. They are exactly within the
 * ring. `corners` needs room for TRIM_ROOM times `count`. */
enum { TRIM_ROOM = 4 };
INTERNAL uint32_t trim_to_convex(const Vec *ring, uint32_t count, uint32_t most, Vec *corners);

#endif
