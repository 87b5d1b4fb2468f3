/* raycast. */
#ifndef GEOM2D_VERB_RAYCAST_H
#define GEOM2D_VERB_RAYCAST_H

#include "../primitive/piece_raycast.h"
#include "../shape/locate.h"

INLINE double cast_end(Piece cast) { return cast.ends == TWO_ENDS ? 1 : HUGE_VAL; }

/* The first hit on a shape's outline, not yet complete. Pieces through the cast's start either
 * are hit there or, with `leaving`, are passed over. */
static bool outline_raycast(const Piece *cast, const Shape *s, bool leaving, Hit *first) {
  if (shape_radius(s) > 0) return circle_raycast(*cast, s->circle, first);
  bool found = false;
  Scan scan;
  scan_cast(&scan, s, box_at(cast->a), piece_span(*cast), cast_end(*cast), piece_bounds(*cast));
  for (Piece wall; scan_next(&scan, &wall);) {
    Hit hit;
    if (!piece_raycast(*cast, wall, &hit) || (leaving && hit.kind == AT_START)) continue;
    if (found) hit_improve(first, &hit, *cast);
    else *first = hit;
    found = true;
    scan_limit(&scan, first->t);
  }
  return found;
}

/* The first hit on a shape, to be finished with hit_complete. */
ALWAYS_INLINE bool shape_raycast(const Piece *cast, const Shape *s, Hit *hit) {
  if (s->kind == SEGMENT) return piece_raycast(*cast, segment_piece(s), hit);
  if ((shape_is_solid(s) || !shape_is_single(s)) && shape_holds(s, cast->a))
    return hit_at_start(hit);
  return outline_raycast(cast, s, false, hit);
}

#endif
