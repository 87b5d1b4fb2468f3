/* The part of a solid that an eye can see, as a polygon.
 *
 * This is occlusion culling over an envelope. The world's tree, and those of large outlines, are
 * opened nearest node first. The walls found so far are merged into the envelope in batches, and
 * whatever lies behind it is left unopened. So the cost goes by what is seen, not by what is there.
 */
#ifndef GEOM2D_LIGHT_VISIBILITY_H
#define GEOM2D_LIGHT_VISIBILITY_H

#include "../world/query.h"

/* Fills a list of Vec. The view is a solid that holds the eye. */
INTERNAL void world_visibility(Query *q, Vec eye, const Shape *view, List *out);

#endif
