/* The calls that sweep and move shapes. */
#ifndef GEOM2D_API_MOVING_H
#define GEOM2D_API_MOVING_H

#include "queries.h"

/* Each gives t, x, y, nx, ny, and the world's an `item` too; or API_NO. */
INTERNAL Status api_sweep(Call *call, const Shape *mover, double dx, double dy,
                          const Shape *obstacle);
INTERNAL Status api_world_sweep(Call *call, World *w, const Shape *mover, double dx, double dy,
                                double mask);

/* Gives the x, y at which a move would end, and finds a list of ItemHit. It changes nothing. */
INTERNAL Status api_world_check(Call *call, World *w, ItemId id, double dx, double dy, double mask,
                                bool wants_points);

#endif
