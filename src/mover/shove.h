/* What becomes of one mover when one pusher goes its whole way.
 *
 * The mover is followed in two frames at once: among the world's items, and in the pusher's own
 * frame, where it alone is an obstacle and the mover comes at it. Between contacts both are
 * straight casts, so no speed is too high. At each contact a velocity is chosen that leads into
 * neither. */
#ifndef GEOM2D_MOVER_SHOVE_H
#define GEOM2D_MOVER_SHOVE_H

#include "ground.h"

typedef struct {
  bool touched; /* it was pushed or carried */
  bool stuck;   /* it was pushed, and had nowhere to go */
} Shove;

/* `m` can run into the world but not the pusher, and is left where it ends. `relative` is the same
 * mover, which can run into only the pusher where that starts. `settings` says what is standing on
 * the pusher, or is NULL if nothing is carried. A pusher that is not `solid` only carries. */
INTERNAL Shove mover_shove(Mover *m, Mover *relative, Vec by, const WalkSettings *settings,
                           bool solid);

#endif
