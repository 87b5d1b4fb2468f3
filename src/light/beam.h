/* One straight leg of a beam: what it strikes, and where the next leg can safely start.
 *
 * A ray is exact, but a beam has the width of a rounding: it strikes a wall's end that it passes
 * that closely. So it cannot slip through a crack, and pieces reflect it as their whole would. */
#ifndef GEOM2D_LIGHT_BEAM_H
#define GEOM2D_LIGHT_BEAM_H

#include "../world/cast.h"
#include "../world/seam.h"

/* How many roundings a leg starts from a junction, so as to be clear of every wall that ends there.
 */
#define CLEARANCE 4

/* A length that is sure to change a coordinate of some size. */
INLINE double least_step(double magnitude) { return greater(magnitude * DBL_EPSILON, SMALLEST); }

typedef struct {
  ItemId id;
  RayHit hit; /* complete */
  bool at_junction;
  double magnitude; /* of the coordinates that its point was worked out from */
} Strike;

/* Finds what a leg strikes first, and returns whether there is anything. */
INTERNAL bool leg_strike(Caster *c, Piece leg, Strike *strike);

/* Whether no wall lies between two points, exactly; one may pass through either. */
INTERNAL bool is_in_view(Caster *c, Vec from, Vec to);

/* Where the next leg starts: a point next to a strike that is in open view of the leg's start. If
 * the leg only got there by a hair past something else, there may be none; then that becomes the
 * strike. */
INTERNAL Vec leave_strike(Caster *c, Piece leg, Strike *strike);

#endif
