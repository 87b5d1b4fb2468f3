/* The calls that follow beams and light. */
#ifndef GEOM2D_API_LIGHT_H
#define GEOM2D_API_LIGHT_H

#include "queries.h"

/* Finds a list of uint64_t with the id of each wall that is met. Opens `path`, and fills it with
 * Vec. */
INTERNAL Status api_world_bounce(Call *call, World *w, const Shape *beam, double mask, double limit,
                                 List *path);

/* Finds a list of Vec. */
INTERNAL Status api_world_visibility(Call *call, World *w, double x, double y, const Shape *view,
                                     double mask);

#endif
