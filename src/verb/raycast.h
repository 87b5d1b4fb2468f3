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

/* shape_raycast for a segment, and for any other shape. */
INTERNAL bool segment_raycast(const Piece *cast, const Shape *s, RayHit *hit);
INTERNAL bool general_raycast(const Piece *cast, const Shape *s, RayHit *hit);

/* The first hit on a shape, to be finished with hit_complete. */
ALWAYS_INLINE bool shape_raycast(const Piece *cast, const Shape *s, RayHit *hit) {
  return s->kind == GEOM2D_SEGMENT ? segment_raycast(cast, s, hit) : general_raycast(cast, s, hit);
}

#endif
