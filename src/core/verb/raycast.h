/* raycast. */
#ifndef GEOM2D_VERB_RAYCAST_H
#define GEOM2D_VERB_RAYCAST_H

#include "../primitive/hit.h"
#include "../shape/locate.h"

INLINE double cast_end(Piece cast) { return cast.ends == TWO_ENDS ? 1 : HUGE_VAL; }

/* The first hit on a shape's outline, not yet complete. Pieces through the cast's start either
 * are hit there or, with `leaving`, are passed over. */
static bool cast_at_outline(const Piece *cast, const Shape *s, bool leaving, Hit *first) {
  if (shape_radius(s) > 0) return cast_at_circle(*cast, shape_circle(s), first);
  bool found = false;
  Scan scan;
  scan_cast(&scan, s, box_at(cast->a), piece_span(*cast), cast_end(*cast), piece_bounds(*cast));
  for (Piece wall; scan_next(&scan, &wall);) {
    Hit hit;
    if (!cast_at_piece(*cast, wall, &hit) || (leaving && hit.kind == AT_START)) continue;
    if (found) hit_improve(first, &hit, *cast);
    else *first = hit;
    found = true;
    scan_limit(&scan, first->t);
  }
  return found;
}

/* The first hit on a shape, to be finished with hit_complete. */
INLINE bool cast_at_shape(const Piece *cast, const Shape *s, Hit *hit) {
  if (s->kind == SEGMENT) return cast_at_piece(*cast, segment_piece(s), hit);
  if (s->kind >= CIRCLE && shape_holds(s, cast->a)) return hit_at_start(hit);
  return cast_at_outline(cast, s, false, hit);
}

#endif
