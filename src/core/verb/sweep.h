/* sweep. */
#ifndef GEOM2D_VERB_SWEEP_H
#define GEOM2D_VERB_SWEEP_H

#include "../primitive/piece_raycast.h"
#include "seams.h"

static bool shapes_sweep(const Shape *mover, Vec move, const Shape *obstacle, Scratch *scratch,
                         Collision *collision) {
  Sweep s;
  s.looseness = 0;
  list_open(&s.contacts, scratch, sizeof(Contact));
  bool eager = !is_taken_whole(obstacle);
  do {
    sweep_aim(&s, mover, move, eager);
    if (vec_is_zero(move) || !boxes_meet(s.swept, shape_bounds(obstacle))) break;
    sweep_gather(&s, obstacle, 0);
    eager = false;
  } while (s.eager && s.overlapped);
  sweep_order(&s);
  sweep_settle(&s);
  const Contact *first = s.contacts.items;
  if (s.contacts.count)
    *collision = (Collision){first->impact.t, contact_point(&s, first), first->impact.normal};
  list_close(&s.contacts);
  return s.contacts.count > 0;
}

#endif
