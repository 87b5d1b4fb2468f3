#include "raycast.h"

INTERNAL bool outline_raycast(const Piece *cast, const Shape *s, bool leaving, Hit *first) {
  if (shape_radius(s) > 0) {
    Capsule round = shape_capsule(s);
    return capsule_raycast(cast, &round, first);
  }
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
