/* push: moving an item its whole way, with the movers that it pushes or carries.
 *
 * Each mover that is shoved becomes a pusher in its turn, so a stack rides and a row is pushed. All
 * of them are followed from where they started, and pass through each other meanwhile. Then, if one
 * got stuck, those behind it are shoved again with it in their way. If any still end in each
 * other, they are moved one at a time instead. */
#ifndef GEOM2D_MOVER_PUSH_H
#define GEOM2D_MOVER_PUSH_H

#include "ground.h"

/* A mover that was touched, and where it ends. */
typedef struct {
  Vec position;
  Vec goal;    /* where it would end if no other mover were in its way */
  double size; /* see Space */
  double lead; /* how far ahead it started */
  ItemId id;
  uint32_t serial;
  uint32_t pusher; /* the index of the mover that shoved it, or NONE for the item */
  bool stuck;      /* it could not keep ahead of that */
  bool crushed;    /* by the item */
  bool is_due;     /* it has yet to shove others from where it now ends */
} Pushed;

/* Fills a list of Pushed, in order of adding, and changes nothing. `movers` is a mask, and
 * `settings` is NULL if nothing is to be carried. */
INTERNAL OWN_FRAME void world_push(Query *q, ItemId id, Vec by, uint32_t movers,
                                   const WalkSettings *settings, List *pushed);

#endif
