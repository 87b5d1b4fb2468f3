/* What becomes of one mover when one pusher goes its whole way.
 *
 * The pusher is drawn where it ends, and the mover's *image* starts as far from it as the mover was
 * at the start. The image can run into only the pusher, and the mover into all else. What is left
 * of the pusher's move is the vector from the mover to the image, so the two have to meet. They do
 * so by straight casts, for which no speed is too high. docs/design/pushing.md has a drawing. */
#ifndef GEOM2D_MOVER_SHOVE_H
#define GEOM2D_MOVER_SHOVE_H

#include "ground.h"

/* What a pusher does to a mover that it touches. */
typedef struct {
  const WalkSettings *carries; /* says what counts as standing on it, or is NULL */
  bool pushes;                 /* if not, it only carries */
  bool drags;                  /* what it pushes keeps its place on it, and does not slip */
} Grip;

/* A mover is SHOVED if it was pushed or carried, and STUCK if it then had no room. */
typedef enum { UNTOUCHED, SHOVED, STUCK } Shove;

/* Leaves `m` where it ends. If it gets stuck, it tries again with no carrying or dragging. The
 * overlaps of `image` must have been judged, by mover_stay. */
INTERNAL Shove mover_shove(Mover *m, Mover *image, Grip grip);

#endif
