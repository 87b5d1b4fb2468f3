/* The calls that sweep and move shapes.
 *
 * Those that move items come in two halves, so that a front end can write out the hits in between
 * and nothing has changed if that fails. The first half works out where the items end. */
#ifndef GEOM2D_API_MOVING_H
#define GEOM2D_API_MOVING_H

#include "../mover/push.h"
#include "../mover/walk.h"
#include "queries.h"

/* Each gives t, x, y, nx, ny, and the world's an `item` too; or API_NO. */
INTERNAL Status api_sweep(Call *call, const Shape *mover, double dx, double dy,
                          const Shape *obstacle);
INTERNAL Status api_world_sweep(Call *call, World *w, const Shape *mover, double dx, double dy,
                                double mask);

/* With 0, 0 the item is solid again. */
INTERNAL Status api_world_one_way(Call *call, World *w, ItemId id, double nx, double ny);

/* Gives the x, y at which a move would end and the `count` of its hits, and finds a list of
 * MoverHit. It changes nothing. */
INTERNAL Status api_world_check(Call *call, World *w, ItemId id, double dx, double dy, double mask,
                                bool wants_points);

/* The same in one call that places the item, and leaves no list. */
INTERNAL Status api_world_move(Call *call, World *w, ItemId id, double dx, double dy, double mask);

/* The options of walk and push, as they were given. */
typedef struct {
  double mask;
  double up_x, up_y;
  double slope, step, nudge;
  bool drop;
  bool carries; /* for push: `up` was not false */
} WalkOptions;

#define DEFAULT_SLOPE 0.8726646259971648 /* 50 degrees */
#define DEFAULT_WALK_OPTIONS ((WalkOptions){NO_MASK, 0, -1, DEFAULT_SLOPE, 0, 0, false, true})

/* As api_world_check, for a walk. It also gives the ground as `item`, or NONE, and then nx, ny. */
INTERNAL Status api_world_check_walk(Call *call, World *w, ItemId id, double dx, double dy,
                                     const WalkOptions *options, bool wants_points);
INTERNAL Status api_world_walk(Call *call, World *w, ItemId id, double dx, double dy,
                               const WalkOptions *options);

/* Finds a list of Pushed, and gives how many of them are crushed as `count`. It changes nothing. */
INTERNAL Status api_world_check_push(Call *call, World *w, ItemId id, double dx, double dy,
                                     double movers, const WalkOptions *options);

/* Moves the item, and those of the movers in that list that are still in the world. */
INTERNAL Status api_world_finish_push(Call *call, World *w, ItemId id, double dx, double dy);

#endif
