#include "raycast.h"

#include "../primitive/hull_raycast.h"
#include "../primitive/junction.h"
#include "../shape/convex.h"

INLINE void scan_along(Scan *scan, const Shape *s, const Piece *cast) {
  scan_cast(scan, s, box_at(cast->a), piece_span(*cast), cast_end(*cast), piece_bounds(*cast));
}

static bool wall_raycast(const Piece *cast, Piece wall, const Vec *source, RayHit *hit) {
  return piece_raycast(*cast, wall, hit) &&
         !(source && (hit->kind == AT_START || piece_holds(wall, *source)));
}

/* When several pieces are hit at one point, makes `first` the one that faces the
 * caster (junction.h). */
OUT_OF_LINE void settle_tie(const Piece *cast, const Shape *s, const Vec *source, RayHit *first) {
  RayHit tie = *first, hit;
  hit_complete(&tie, cast, false);
  Junction junction = junction_at(*cast, tie.at, 0);
  Scan scan;
  scan_along(&scan, s, cast);
  scan_limit(&scan, first->t);
  for (Piece wall; scan_next(&scan, &wall);)
    if (wall_raycast(cast, wall, source, &hit) && hits_compare(&hit, &tie, cast) == 0)
      junction_add(&junction, wall, scan.index);
  const JunctionEdge *face = junction_face(&junction);
  if (!face) return;
  first->wall = face->wall;
  first->side = face->side;
  if (first->kind == END_ON) first->kind = AT_VERTEX;
}

INTERNAL bool outline_raycast(const Piece *cast, const Shape *s, const Vec *source, RayHit *first) {
  if (shape_radius(s) > 0) {
    Capsule round = shape_capsule(s);
    return capsule_raycast(cast, &round, first);
  }
  bool found = false, tied = false;
  Scan scan;
  scan_along(&scan, s, cast);
  for (Piece wall; scan_next(&scan, &wall);) {
    RayHit hit;
    if (!wall_raycast(cast, wall, source, &hit)) continue;
    int order = found ? hits_compare(&hit, first, cast) : -1;
    if (order > 0) continue;
    if (order < 0 || hit.kind != AT_CROSSING) *first = hit; /* a vertex keeps its bits */
    found = true;
    tied = order == 0;
    scan_limit(&scan, first->t);
  }
  if (tied && first->kind != AT_START) settle_tie(cast, s, source, first);
  return found;
}

OUT_OF_LINE bool exact_raycast(const Piece *cast, const Shape *s, RayHit *hit) {
  Clearance clearance = shape_clearance(s, piece_bounds(*cast));
  if (clearance != MAYBE_TOUCHED) return clearance == CLEAR_INSIDE && hit_at_start(hit);
  if ((shape_is_solid(s) || !shape_is_single(s)) && shape_holds(s, cast->a))
    return hit_at_start(hit);
  return outline_raycast(cast, s, NULL, hit);
}

INTERNAL bool segment_raycast(const Piece *cast, const Shape *s, RayHit *hit) {
  return piece_raycast(*cast, segment_piece(s), hit);
}

INTERNAL bool general_raycast(const Piece *cast, const Shape *s, RayHit *hit) {
  if (!LIKELY(!shape_lacks_hull(s)) && !boxes_meet(piece_bounds(*cast), s->outline->bounds))
    return false;
  Hull hull;
  if (!shape_as_hull(s, &hull)) return exact_raycast(cast, s, hit);
  if (!LIKELY(!hull_bounds_hold(&hull, cast->a)) && shape_holds(s, cast->a))
    return hit_at_start(hit);
  CastOutcome outcome = hull_raycast(cast, &hull, hit);
  return LIKELY(outcome != UNSURE) ? outcome == SURE_HIT : exact_raycast(cast, s, hit);
}

/* From outside, that is just the hit on the solid. A large outline is not asked which side it is.
 */
INTERNAL bool boundary_raycast(const Piece *cast, const Shape *solid, RayHit *hit) {
  if (shape_pieces(solid) <= MAX_HULL) {
    if (!general_raycast(cast, solid, hit)) return false;
    hit->is_complete = false;
    if (hit->kind != AT_START) return true;
  }
  return outline_raycast(cast, solid, &cast->a, hit);
}
