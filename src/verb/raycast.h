/* The verb `raycast`: the first point of a ray or segment, the *cast*, that is in a shape. */
#ifndef GEOM2D_VERB_RAYCAST_H
#define GEOM2D_VERB_RAYCAST_H

#include "../primitive/piece_raycast.h"
#include "intersects.h"

INLINE double cast_end(Piece cast) { return cast.ends == TWO_ENDS ? 1 : HUGE_VAL; }

/* The first hit on a shape's outline, not yet complete. Pieces through the cast's start are hit
 * there, unless there is a `source`: then they and the pieces through that are passed over. */
INTERNAL bool outline_raycast(const Piece *cast, const Shape *s, const Vec *source, RayHit *first);

/* The first hit on a shape, to be finished with hit_complete. */
ALWAYS_INLINE bool shape_raycast(const Piece *cast, const Shape *s, RayHit *hit) {
  if (s->kind == GEOM2D_SEGMENT) return piece_raycast(*cast, segment_piece(s), hit);
  Clearance clearance = shape_clearance(s, piece_bounds(*cast));
  if (clearance != MAYBE_TOUCHED) return clearance == CLEAR_INSIDE && hit_at_start(hit);
  if ((shape_is_solid(s) || !shape_is_single(s)) && shape_holds(s, cast->a))
    return hit_at_start(hit);
  return outline_raycast(cast, s, NULL, hit);
}

#endif
