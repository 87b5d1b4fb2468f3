/* The part of a solid that an eye can see, as a polygon.
 *
 * This is front-to-back occlusion culling. The world's tree, and those of large outlines, are
 * opened nearest node first. The occluders found so far are merged into an envelope (envelope.h) in
 * batches, and a node that lies behind it is never opened. So the cost depends on what is visible,
 * not on the size of the world. */
#ifndef GEOM2D_LIGHT_VISIBILITY_H
#define GEOM2D_LIGHT_VISIBILITY_H

#include "../world/query.h"

/* Fills a list of Vec. The view is a solid that holds the eye. */
INTERNAL void world_visibility(Query *q, Vec eye, const Shape *view, List *out);

#endif
