/* Cutting a solid into triangles, or into convex polygons. Each gives API_NO if it has no area. */
#ifndef GEOM2D_API_TRIANGLES_H
#define GEOM2D_API_TRIANGLES_H

#include "../polygon/triangulate/triangulation.h"
#include "call.h"

/* Refuses a shape that is no solid, or whose chords would be beyond the doubles. */
INTERNAL Status require_drawable_solid(Call *call, const Shape *s, int culprit);

INTERNAL Status api_triangulate(Call *call, const Shape *solid, Triangulation *triangulation);

/* Each ring is a polygon of its own. */
INTERNAL Status api_decompose(Call *call, const Shape *solid, Rings *pieces);

#endif
