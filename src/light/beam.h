/* One straight segment of a beam: what it hits, and where the next segment can safely start.
 *
 * A ray is exact, but a beam has the width of a rounding: it hits the end of a wall that it passes
 * that closely. So it cannot slip through a crack between two walls, and a wall that is cut into
 * pieces reflects it as the whole wall would. */
#ifndef GEOM2D_LIGHT_BEAM_H
#define GEOM2D_LIGHT_BEAM_H

#include "../world/cast.h"
#include "../world/seam.h"

/* How many roundings away from a junction (primitive/junction.h) the next segment starts, so as to
 * be clear of every wall that ends there. */
#define SPAWN_OFFSET 4

/* A length that is sure to change a coordinate of some size. */
INLINE double least_step(double magnitude) { return greater(magnitude * DBL_EPSILON, SMALLEST); }

typedef struct {
  ItemId id;
  RayHit hit; /* with its point and normal filled in */
  bool at_junction;
  double magnitude; /* of the coordinates that its point was worked out from */
} BeamImpact;

/* Finds what a segment hits first, and returns whether there is anything. */
INTERNAL bool beam_cast(Caster *c, Piece segment, BeamImpact *impact);

/* Whether no wall lies between two points, exactly; one may pass through either. */
INTERNAL bool is_in_view(Caster *c, Vec from, Vec to);

/* Returns where the next segment starts: a point near the impact that an exact cast has shown to be
 * visible from this segment's start. Ray tracers offset a spawned ray's origin for the same reason.
 * If the segment passed another wall so closely that there is no such point, the impact is changed
 * to one on that wall. */
INTERNAL Vec beam_spawn_point(Caster *c, Piece segment, BeamImpact *impact);

#endif
