/* A crowd during one call. docs/design/crowds.md has the whole picture.
 *
 * A *unit* is a listed circle. One that no other is near just moves, as for `move`. The rest go
 * through a few *substeps* together, each of which has these parts:
 *
 *   steering.c    what step each would like, to get round its neighbours
 *   projection.c  the nearest steps to those that keep all apart, and out of the walls
 *   walls.c       where the mover lets each step end
 *   back_off.c    cutting any step that would still leave two units too deep in each other
 *
 * The first two only make it go well. The promises rest on the last two, and on each unit's
 * `limit`. Nothing here changes the world, and all memory is left for the call to free. */
#ifndef GEOM2D_CROWD_CROWD_H
#define GEOM2D_CROWD_CROWD_H

#include "../base/doubles.h"
#include "../mover/move.h"
#include "tuning.h"

/* The largest coordinate, radius or wish. No sum of a few of those overflows. */
#define LARGEST_IN_CROWD 0x1p1000

typedef struct {
  Vec centre;
  double radius;
  ItemId id;
} ListedCircle;

/* Its lengths are for the whole call at first, and then for one substep. */
typedef struct {
  Vec position; /* at the start of the substep */
  Vec step;     /* that it is to take; until it has steered, the last one that it took */
  Vec heading;  /* of its wish: a unit vector, or 0, 0 */
  double speed; /* the length of its wish */
  double radius;
  double reach;                            /* its `limit`, with room for rounding */
  double headway, turn, oncoming, discord; /* see steering.c */
  double priority;                         /* a factor of its mass, for a wall on its right */
  double limit;                            /* how far it may go */
  Vec end; /* of its step, among the walls; until it has one, its wish */
  ItemId id;
  uint32_t place;   /* in the caller's list */
  uint32_t walls;   /* the index of its NearWalls, or NONE */
  uint8_t cuts;     /* see back_off.c */
  bool is_paired;   /* it is in a NearPair */
  bool has_company; /* the other of one is within its diameter, and so may push it */
} Unit;

/* Two units that see each other, or could touch in this call. */
typedef struct {
  uint32_t a, b;
} NearPair;

/* Two units that could touch in this substep. */
typedef struct {
  uint32_t a, b;
  Vec normal;   /* from a to b */
  double gap;   /* negative if they overlap */
  double share; /* of a correction, which falls to a */
  double push;  /* how far they have been corrected so far */
  double least; /* the distance between their centres below which they must not end */
} Link;

/* The side of a line on which a unit must stay, to keep out of a wall. */
typedef struct {
  Vec normal;
  double gap; /* from the unit's start */
} HalfPlane;

/* What is known of the walls within a unit's reach. */
typedef struct {
  uint32_t unit, count;
  Vec start;        /* where the unit was when the call began */
  double clearance; /* it can go this far from there and touch nothing */
  HalfPlane planes[MAX_HALF_PLANES];
} NearWalls;

typedef struct {
  Query *query;
  Roster roster;
  ListedCircle *listed; /* until the units are made */
  Unit *units;          /* in an order of their own */
  uint32_t count;
  double longest_wish;
  List pairs, links, walls; /* of NearPair, Link and NearWalls */
  List tangents;            /* working room for walls.c */
} Crowd;

/* Makes room for some units. From now on the query's movers meet none that is enlisted. */
INTERNAL Crowd *crowd_open(Query *q, uint32_t count);

/* Adds an item that is a circle with area, or returns false if it is there already. */
INTERNAL bool crowd_enlist(Crowd *crowd, ItemId id);

/* Makes the units, and leaves each one's `position` where it ends. The arrays are in the order of
 * enlisting, and are read before any filter is asked. */
INTERNAL void crowd_move(Crowd *crowd, const Vec *wishes, const Vec *last_steps);

/* The parts of that, in order. Each is in the file that the comment names. */

/* near_pairs.c: lists the NearPairs, and marks their units. */
INTERNAL void crowd_find_pairs(Crowd *crowd);

/* walls.c: gives a unit its NearWalls, if it has any. Returns whether it is in a wall, and so now
 * wishes to leave. */
INTERNAL bool crowd_find_walls(Crowd *crowd, Unit *u);

/* steering.c: lists the Links, and sets each unit's `step`. */
INTERNAL void crowd_steer(Crowd *crowd);

/* projection.c: corrects those steps. */
INTERNAL void crowd_project(Crowd *crowd);

/* walls.c: sets a unit's `end`. */
INTERNAL void crowd_slide(Crowd *crowd, Unit *u);
INLINE void crowd_take_step(Crowd *crowd, Unit *u) {
  u->end = vec_add(u->position, u->step);
  if (u->walls != NONE) crowd_slide(crowd, u);
}

/* back_off.c: changes `end`s until each Link has its `least` distance. */
INTERNAL void crowd_back_off(Crowd *crowd);

INLINE Vec vec_over(Vec v, double k) { return vec(v.x / k, v.y / k); }

ALWAYS_INLINE Vec no_longer_than(Vec v, double limit) {
  double length = vec_length(v);
  return length > 0 ? vec_times(v, minimum(limit / length, 1)) : v;
}

#endif
