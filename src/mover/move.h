/* sweep and move: a cast, and depenetration followed by a slide. */
#ifndef GEOM2D_MOVER_MOVE_H
#define GEOM2D_MOVER_MOVE_H

#include "../primitive/piece_raycast.h"
#include "mover.h"

/* Whether a mover that goes straight moves at all, and comes near an obstacle's bounds. The next
 * two are only for one that does. */
INLINE bool sweep_comes_near(const Shape *mover, Vec by, const Shape *obstacle) {
  Box from = shape_bounds(mover), swept = box_union(from, box_moved(from, by));
  return !vec_is_zero(by) &&
         boxes_meet(box_grown(swept, rounding_at(box_magnitude(swept))), shape_bounds(obstacle));
}

/* Where it would first enter a convex obstacle, or get deeper into it. Whether it does is exact. */
INTERNAL bool sweep_convex(const Shape *mover, Vec by, const Shape *obstacle, Collision *collision);

/* The same for any other obstacle, up to rounding. Of `q`, only the scratch memory is used. */
INTERNAL bool sweep_pieces(Query *q, const Shape *mover, Vec by, const Shape *obstacle,
                           Collision *collision);

/* The same among the items of a world, which are all solid. Returns the item, or NONE. */
INTERNAL ItemId world_sweep(Query *q, const Shape *mover, Vec by, Collision *collision);

/* What a call that moves an item is to list, as MoverHit. */
typedef struct {
  List *hits; /* or NULL */
  bool wants_points;
} Report;

INLINE void mover_report_to(Mover *m, Report report) {
  m->hits = report.hits;
  m->wants_points = report.wants_points;
}

/* Returns the position at which an item's move ends. */
INTERNAL OWN_FRAME Vec world_move(Query *q, ItemId id, Vec by, Report report);

#endif
