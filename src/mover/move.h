/* sweep and move: a cast, and a recovery followed by a slide. */
#ifndef GEOM2D_MOVER_MOVE_H
#define GEOM2D_MOVER_MOVE_H

#include "../primitive/piece_raycast.h"
#include "mover.h"

/* Where a mover that goes straight would first enter an obstacle, or get deeper into it. For a
 * convex obstacle, whether it does is exact, and `q` may be NULL. Otherwise only its scratch memory
 * is used. */
INTERNAL bool shapes_sweep(Query *q, const Shape *mover, Vec by, const Shape *obstacle,
                           Collision *collision);

/* The same among the items of a world, which are all solid. Returns the item, or NONE. */
INTERNAL ItemId world_sweep(Query *q, const Shape *mover, Vec by, Collision *collision);

/* What a call that moves an item is to list, as MoverHit. */
typedef struct {
  List *hits;
  bool wants_points;
} Report;

INLINE void mover_report_to(Mover *m, Report report) {
  m->hits = report.hits;
  m->wants_points = report.wants_points;
}

/* Returns the position at which an item's move ends. */
INTERNAL Vec world_move(Query *q, ItemId id, Vec by, Report report);

#endif
