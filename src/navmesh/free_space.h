/* Where the origin of a body may be, in an area with obstacles.
 *
 * The area is shrunk by the body, and the obstacles are grown by it and taken out. What this gives
 * at a place depends only on what is near that place, so a part of it can be worked out again. */
#ifndef GEOM2D_NAVMESH_FREE_SPACE_H
#define GEOM2D_NAVMESH_FREE_SPACE_H

#include "../polygon/offset/offset.h"
#include "body.h"

typedef struct {
  const Shape *area; /* a solid whose bounds are finite */
  const Body *body;
  const Shape *const *obstacles; /* any bounded shapes */
  size_t count;
  /* What is outside this finite box may be left out or made up. So the free space is right only
   * where the body is within it. */
  Box zone;
} MeshLevel;

/* The greatest of a radius and those of a level's obstacles. */
INLINE double widest_radius(const MeshLevel *level, double widest) {
  for (size_t i = 0; i < level->count; i++)
    widest = greater(widest, shape_radius(level->obstacles[i]));
  return widest;
}

/* Fills `out`, which must be open and empty, with valid rings. Chords that stand for arcs only make
 * the space smaller. A wall that has no thickness is given a little, and gaps that are only
 * rounding are closed, so that both part the space even for a body of no size. */
INTERNAL OffsetOutcome free_space(Rings *out, const MeshLevel *level);

#endif
