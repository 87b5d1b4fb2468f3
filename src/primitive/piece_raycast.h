/* A ray or segment, the *cast*, against one *wall*: a piece, or the outline of a circle or capsule.
 * Finding the t of a hit is kept apart from finding its point and its normal (hit_complete), since
 * only the first of many hits needs those. */
#ifndef GEOM2D_PRIMITIVE_PIECE_RAYCAST_H
#define GEOM2D_PRIMITIVE_PIECE_RAYCAST_H

#include "capsule.h"
#include "exact_point.h"

INLINE double cast_end(Piece cast) { return cast.ends == TWO_ENDS ? 1 : HUGE_VAL; }

typedef enum {
  AT_START,    /* the cast starts in or on what it hits */
  AT_CROSSING, /* inside both the cast and the wall */
  AT_VERTEX,   /* at an end of either */
  END_ON,      /* on a point, or on a wall that lies along the cast */
  ON_ROUND     /* on the outline of a circle or capsule */
} HitKind;

typedef struct {
  double t;
  HitKind kind;
  bool is_complete; /* it has its point and its normal already */
  int side;      /* of the wall that faces the caster: 1 for the left, or a round one's outside */
  Piece wall;    /* of a round one, its core */
  double radius; /* of a round one */
  Vec at, normal;
  Scaled over, under; /* of a crossing: t is their quotient */
} RayHit;

INLINE bool hit_at_start(RayHit *hit) {
  hit->t = 0;
  hit->kind = AT_START;
  hit->is_complete = false;
  return true;
}

/* Finishes a hit whose point, `hit->at`, is an end of the cast or of the wall. Returns true. */
INTERNAL bool hit_at_vertex(RayHit *hit, Piece cast, HitKind kind);

/* Finishes a hit that is inside both the cast and `hit->wall`. Returns true. */
ALWAYS_INLINE bool hit_at_crossing(RayHit *hit, Piece cast) {
  Span v = piece_span(hit->wall);
  hit->over = cross_value(span(cast.a, hit->wall.a), v);
  hit->under = cross_value(piece_span(cast), v);
  Scaled t = scaled_div(hit->over, hit->under);
  hit->kind = AT_CROSSING;
  hit->is_complete = false;
  hit->t = cast.ends == ONE_END ? unscaled_signed(t) : faithful_time(t, -1);
  return true;
}

ALWAYS_INLINE bool piece_raycast(Piece cast, Piece wall, RayHit *hit) {
  Sides s = pieces_sides(cast, wall);
  if (!sides_meet(s, cast, wall)) return false;
  hit->wall = wall;
  hit->side = s.p_start;
  if (!LIKELY(!sides_collinear(s))) {
    hit->at = pieces_overlap(cast, wall).a;
    return hit_at_vertex(hit, cast, END_ON);
  }
  if (meeting_vertex(s, cast, wall, &hit->at)) return hit_at_vertex(hit, cast, AT_VERTEX);
  return hit_at_crossing(hit, cast);
}

/* The first place after its start at which a cast meets a round outline, from either side. */
INTERNAL bool capsule_raycast(const Piece *cast, const Capsule *c, RayHit *hit);

/* Fills in a hit's normal and point. The point is on the wall or just short of it, and never
 * beyond. It is short by a few rounding errors of the wall's length or, with `closely`, of the
 * point's own coordinates. */
INTERNAL void hit_find_point(RayHit *hit, const Piece *path, bool closely);
ALWAYS_INLINE void hit_complete(RayHit *hit, const Piece *path, bool closely) {
  ASSERT(!(closely && hit->is_complete));
  if (!hit->is_complete) hit_find_point(hit, path, closely);
}

/* What a ray or a swept shape reports to the caller: t, the point and the normal. */
typedef geom2d_Hit Collision;

INLINE Collision hit_collision(RayHit *hit, const Piece *cast) {
  hit_complete(hit, cast, false);
  return (Collision){hit->t, hit->at, hit->normal};
}

/* Times that differ by more than this share are in their true order: it is several times
 * their error. */
#define TIMES_APART 0x1p-38

INLINE bool times_are_apart(double a, double b) {
  return lesser(a, b) * (1 + TIMES_APART) + DBL_MIN < greater(a, b);
}

/* hits_compare for times that are not apart. */
INTERNAL int near_hits_compare(const RayHit *a, const RayHit *b, const Piece *cast);

/* The order of two hits on one cast. It is exact between straight walls. */
INLINE int hits_compare(const RayHit *a, const RayHit *b, const Piece *cast) {
  return LIKELY(times_are_apart(a->t, b->t)) ? compare(a->t, b->t) : near_hits_compare(a, b, cast);
}

#endif
