/* push: moving an item its whole way, with the movers that it pushes or carries.
 *
 * A shove gives a mover a *goal*, as if no other mover could stop it, and that mover then shoves
 * others. If all give way, each is put at its goal. Otherwise there is a *jam*, and they go one at
 * a time, as far as the rest leave room. See docs/design/pushing.md. */
#ifndef GEOM2D_MOVER_PUSH_H
#define GEOM2D_MOVER_PUSH_H

#include "shove.h"

/* A mover that has come near the item, or near another that was shoved. */
typedef struct {
  Vec from, position, goal; /* where it was when the step began, where it is, and is to go */
  uint64_t order;           /* see item_order */
  uint32_t visits;          /* how often it has shoved its neighbours in this round */
  bool is_touched, is_crushed;
  bool is_waiting, fell_short; /* in a jam: for others to go first; of its goal */
  bool rides, yields; /* in a turn: it stands on the item; it is not to be carried or dragged */
} Pushed;

/* What push and turn are both given. `pushed` is an empty list of Pushed, which gets the movers
 * that were touched, in order of adding. The world is not changed. */
typedef struct {
  Query *query;
  ItemId item;
  uint32_t movers;             /* a mask */
  const WalkSettings *carries; /* or NULL */
  List *pushed;
} PushCall;

INTERNAL OWN_FRAME void world_push(PushCall call, Vec by);

/* The rest is for turn.c. A push is one step, and a turn is one or more. */
typedef struct Push {
  PushCall call;
  Placed item;                                           /* where this step ends */
  Shove (*shove_by_item)(struct Push *p, Pushed *entry); /* shoves `mover` from its `from` */
  Mover mover, image;
  ItemNotes indices; /* of the entries in `pushed` */
  Box shifts;        /* holds how far each is, or is to go, from its place in the world */
  List near;         /* of sorted keys; see pushed_key */
  List placed;       /* of Placed: the item, and then the movers that block the one at hand */
  List queue, stack; /* those that are yet to shove, as a heap; the indices of those yet to go */
} Push;

INTERNAL void push_open(Push *p, PushCall call, Shove (*shove_by_item)(Push *, Pushed *));
INTERNAL void push_step(Push *p, Box swept); /* the item stays within `swept` on its way */
INTERNAL void push_close(Push *p);

/* Opens `p->image` at a position, with one thing to run into. */
INTERNAL Mover *push_open_image(Push *p, const Pushed *entry, const Placed *pusher, Vec at);

/* mover_shove by the item. An image that is in the item first takes its way out, if it has one. */
INTERNAL Shove push_shove_image(Push *p, const Pushed *entry, Grip grip);

/* A box that also holds all that a mover in it could take for touching. */
INLINE Box box_with_rounding(Box box) {
  return box_grown(box, MAX_MAGNITUDE_RATIO * rounding_at(box_magnitude(box)));
}

INLINE Pushed *pushed_at(const Push *p, size_t i) { return (Pushed *)p->call.pushed->items + i; }
INLINE Pushed *pushed_end(const Push *p) { return pushed_at(p, p->call.pushed->count); }

#endif
