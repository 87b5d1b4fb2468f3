/* A crowd during one call. */
#ifndef GEOM2D_CROWD_CROWD_H
#define GEOM2D_CROWD_CROWD_H

#include "../mover/move.h"
#include "tuning.h"

/* No sum of a few such numbers overflows. */
#define LARGEST_IN_CROWD 0x1p1000

typedef struct {
  Vec position; /* at the start of the substep */
  Vec step; /* what it is to go in this substep; until it has steered, what it went in the last */
  Vec end;  /* where the walls let that step end */
  Vec heading; /* of its wish: a unit vector, or 0, 0 */
  double radius;
  double speed;          /* the length of its wish */
  double limit;          /* how far it may go */
  double turn, oncoming; /* see steering.c */
  double clearance;      /* see walls.c */
  ItemId id;
  uint32_t first_plane, planes;
  uint32_t first_link;
  uint8_t cuts;
  bool is_paired, has_company, is_queued;
} Unit;

typedef struct {
  uint32_t a, b;
} NearPair;

/* Two units that could touch in this substep. */
typedef struct {
  uint32_t a, b;
  Vec normal;   /* from a to b */
  double room;  /* how much closer they may come along it */
  double share; /* of a correction, which falls to a */
  double least; /* the distance below which they must not end */
  double push;
} Link;

typedef struct {
  Vec normal;
  double level; /* how far the unit's start is outside it */
} WallPlane;

typedef struct {
  Query *query;
  Roster roster;
  Unit *units;
  Vec *wishes;
  uint32_t count;
  double longest_wish;
  List pairs, links, planes, walled;
} Crowd;

INTERNAL void crowd_open(Crowd *crowd, Query *q, uint32_t count);
INTERNAL bool crowd_enlist(Crowd *crowd, ItemId id, Vec wish, Vec step);
INTERNAL void crowd_move(Crowd *crowd);

INTERNAL void crowd_find_pairs(Crowd *crowd);
INTERNAL void crowd_find_walls(Crowd *crowd, Unit *u);
INTERNAL Vec crowd_step_end(Crowd *crowd, const Unit *u);
INTERNAL void crowd_steer(Crowd *crowd);
INTERNAL void crowd_project(Crowd *crowd);
INTERNAL void crowd_back_off(Crowd *crowd);

INLINE double length_of(Vec v) {
  double square = vec_dot(v, v);
  return LIKELY(square > 0x1p-900 && square < 0x1p900) ? square_root(square)
         : vec_is_zero(v)                              ? 0
                                                       : vec_length(v);
}
INLINE Vec vec_over(Vec v, double k) { return vec(v.x / k, v.y / k); }
INLINE Vec no_longer_than(Vec v, double limit) {
  if (fabs(v.x) + fabs(v.y) <= limit) return v;
  double length = length_of(v);
  return length <= limit ? v : vec_times(v, limit / length);
}
INLINE Vec unit_start(const Crowd *crowd, const Unit *u) {
  return query_shape(crowd->query, u->id)->points[0];
}

#endif
