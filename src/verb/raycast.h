/* The verb `raycast`: the first point of a ray or segment, the *cast*, that is in a shape. */
#ifndef GEOM2D_VERB_RAYCAST_H
#define GEOM2D_VERB_RAYCAST_H

#include "../primitive/piece_raycast.h"
#include "intersects.h"

/* The first hit on a shape's outline, not yet complete. Pieces through the cast's start are hit
 * there, unless there is a `source`: then they and the pieces through that are passed over. */
INTERNAL bool outline_raycast(const Piece *cast, const Shape *s, const Vec *source, RayHit *first);

/* The first hit on a solid's outline after the cast's start, from either side. */
INTERNAL bool boundary_raycast(const Piece *cast, const Shape *solid, RayHit *hit);

/* shape_raycast for any shape but a segment. */
INTERNAL bool general_raycast(const Piece *cast, const Shape *s, RayHit *hit);

/* The first hit on a shape, to be finished with hit_complete. */
ALWAYS_INLINE bool shape_raycast(const Piece *cast, const Shape *s, RayHit *hit) {
  if (s->kind == GEOM2D_SEGMENT) return piece_raycast(*cast, segment_piece(s), hit);
  return general_raycast(cast, s, hit);
}

#endif
