/* The time of impact of one convex shape that is translated against another, in closed form.
 *
 * Whether they hit is exact: sliding along, leaving, and ending in contact are misses. Shapes
 * without radii first overlap when the gap of the last separating axis closes. Shapes with radii
 * first meet when a vertex of one core comes within the sum of the radii of an edge or a vertex of
 * the other. */
#ifndef GEOM2D_PRIMITIVE_TIME_OF_IMPACT_H
#define GEOM2D_PRIMITIVE_TIME_OF_IMPACT_H

#include "convex.h"

typedef struct {
  double t;         /* the fraction of the move at which they touch; it is below 1 */
  Vec normal;       /* faces the mover, and opposes the move */
  bool overlapping; /* they overlap at the start, and the move leads deeper */
} TimeOfImpact;

/* Whether the obstacle would enter the mover's interior, or get deeper into it. The mover has area,
 * and the move is not zero. The obstacle may be a ray or a line. */
INTERNAL bool convex_time_of_impact(const Convex *mover, Vec move, const Convex *obstacle,
                                    TimeOfImpact *impact);

/* A point on both shapes, at an impact that is not an overlap. */
INTERNAL Vec impact_point(const Convex *mover, Vec move, const Convex *obstacle,
                          const TimeOfImpact *impact);

#endif
