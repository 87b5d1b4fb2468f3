/* The verbs on two shapes. Each gives the numbers that it returns in Lua, or API_NO for false or
 * nil. The quickest are defined here, so that they inline into a front end. */
#ifndef GEOM2D_API_VERBS_H
#define GEOM2D_API_VERBS_H

#include "../verb/intersects.h"
#include "call.h"

ALWAYS_INLINE Status api_intersects(const Shape *a, const Shape *b) {
  return shapes_intersects(a, b) ? API_YES : API_NO;
}

INTERNAL Status api_within(Call *call, const Shape *a, const Shape *b, double distance);
INTERNAL Status api_contains(Call *call, const Shape *a, const Shape *b);

/* Finds a list of Shape. */
INTERNAL Status api_intersections(Call *call, const Shape *a, const Shape *b);

INTERNAL Status api_distance(Call *call, const Shape *a, const Shape *b);
INTERNAL Status api_raycast(Call *call, const Shape *cast, const Shape *b);
INTERNAL Status api_penetration(Call *call, const Shape *a, const Shape *b);

/* `count` is the RelationKind. API_YES if it gives r and s. */
INTERNAL Status api_relate(Call *call, const Shape *a, const Shape *b);

/* Whether a shape can be cast. */
INLINE bool shape_is_cast(const Shape *s) {
  return s->kind == GEOM2D_SEGMENT || s->kind == GEOM2D_RAY;
}
#define NOT_A_CAST WRONG_KIND("ray or segment")

#endif
