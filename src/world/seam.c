#include "seam.h"

INTERNAL bool junction_offer(Junction *j, Piece wall) {
  Reach reach = reach_of(j->rounding);
  if (piece_is_point(wall) || !piece_reaches(&wall, j->at, &reach)) return false;
  Vec along = span_unit(piece_span(wall));
  double play = j->rounding / unscaled(span_length(piece_span(wall)));
  double across = vec_cross(along, j->heading), ahead = vec_dot(along, j->heading);
  if (fabs(across) <= play) return false;
  double lean = -HUGE_VAL; /* there is a spoke toward each end that is not the place itself */
  if (vec_max_norm(vec_sub(wall.a, j->at)) > j->rounding) lean = ahead;
  if (vec_max_norm(vec_sub(wall.b, j->at)) > j->rounding) lean = greater(lean, -ahead);
  if (lean <= j->lean) return false;
  j->lean = lean;
  j->normal = across > 0 ? vec_right(along) : vec_left(along);
  return true;
}
