/* push: moving an item its whole way, with the movers that it pushes or carries.
 *
 * A shove gives a mover a *goal*, as if no other mover could stop it. The mover then shoves others
 * in its turn, waits for those in its way to go, and goes as far toward its goal as they leave
 * room. So no mover ever enters another. See docs/design/pushing.md. */
#ifndef GEOM2D_MOVER_PUSH_H
#define GEOM2D_MOVER_PUSH_H

#include "shove.h"

/* A mover that has come near the item, or near another that was shoved. */
typedef struct {
  Vec from, position, goal; /* where it was when the step began, where it is, and is to go */
  Vec former_goal;          /* before `pusher` shoved it */
  uint64_t order;           /* see item_order */
  uint32_t pusher;          /* the index of the last mover to shove it in this step, or NONE */
  uint32_t shoves, visits;  /* how often it has been touched; and has set off, in this step */
  Box way;                  /* holds every goal that it has set off for in this step */
  bool is_queued, is_waiting, is_crushed;
  bool yields; /* a turn is neither to carry nor to drag it */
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
  Placed item;                                                 /* where this step ends */
  Shove (*shove_by_item)(struct Push *p, const Pushed *entry); /* shoves `mover` from its `from` */
  Mover mover, image;
  ItemNotes indices; /* of the entries in `pushed` */
  Box shifts;        /* holds how far each is, or is to go, from its place in the world */
  List near, placed, queue, stack;
} Push;

INTERNAL void push_open(Push *p, PushCall call, Shove (*shove_by_item)(Push *, const Pushed *));
INTERNAL void push_step(Push *p, Box swept); /* the item stays within `swept` on its way */
INTERNAL void push_close(Push *p);

/* Opens `p->image` at a position, with one thing to run into. */
INTERNAL Mover *push_open_image(Push *p, const Pushed *entry, const Placed *pusher, Vec at);

/* mover_shove by the item. An image that is in the item first takes its way out, if it has one. */
INTERNAL Shove push_shove_image(Push *p, const Pushed *entry, Grip grip);

INLINE Pushed *pushed_at(const Push *p, size_t i) { return (Pushed *)p->call.pushed->items + i; }

#endif
