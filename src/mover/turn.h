/* turn: push for a rotation.
 *
 * The turn is cut into steps. In each, the item is drawn where the step ends, a mover's image is
 * turned along with it, and the rest is a push. See docs/design/pushing.md. */
#ifndef GEOM2D_MOVER_TURN_H
#define GEOM2D_MOVER_TURN_H

#include "push.h"

/* `end` is the item's shape after the turn. */
INTERNAL OWN_FRAME void world_turn(PushCall call, double angle, Vec centre, const Shape *end);

#endif
