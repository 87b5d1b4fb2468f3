/* Configuration space: the mover as a point, and each convex piece as an obstacle for that point.
 *
 * An obstacle is the set of positions at which the mover would meet a piece: their Minkowski
 * difference. It is a convex polygon, which may be just a segment or a point, grown by the sum of
 * their radii. So every pair of shapes is the same case from here on. The obstacles of pieces that
 * join make up the obstacle of the whole, which is why a mover cannot tell them apart.
 *
 * This is plain arithmetic on doubles, and is right up to an obstacle's `rounding`. */
#ifndef GEOM2D_MOVER_OBSTACLE_H
#define GEOM2D_MOVER_OBSTACLE_H

#include "../shape/convex.h"
#include "../world/world.h"
#include "tolerances.h"

/* A straight side of an obstacle. The sides are in turning order, with the outside on the right. */
typedef struct {
  Vec normal;
  Vec from;     /* the corner at which it starts, before the radius is added */
  double level; /* how far the space's origin is outside it, radius included */
} Face;

typedef struct {
  Convex body;      /* the mover where it started */
  Vec start;        /* its position there */
  Box core;         /* the bounds of its core, from its position */
  double size;      /* its longer extent along an axis */
  double thinnest;  /* its shorter one */
  Vec origin;       /* the position from which levels are measured */
  double magnitude; /* at least that of the coordinates that it has had so far */
  uint32_t sides;   /* how many it has */
  /* Of Face: first its own sides, from its position and turned by half a turn, as a term of a sum
   * (see obstacle.c); then those of all the obstacles. */
  List faces;
} Space;

/* A shape to run into, which is tried at some distance from where it is. */
typedef struct {
  const Shape *shape;
  ItemId id;
  Vec shift;
  Vec side; /* of a one-way item that is tried at an angle, or 0, 0 for the item's own */
} Placed;

/* Stands for a piece where an obstacle is the inside of a polygon that is taken edge by edge. Such
 * an obstacle has no faces. */
#define INSIDE (WHOLE - 1)

typedef struct {
  Box bounds;
  Vec away; /* the normal of a line that it is behind, once it has been measured, or else 0, 0 */
  double clear; /* how far the space's origin is beyond that line, less its rounding */
  const Shape *shape;
  const Placed *placed; /* or NULL, for an item where it is */
  ItemId id;
  uint32_t piece; /* or WHOLE, or INSIDE */
  uint32_t first; /* of its faces, or NONE until they are needed */
  uint32_t count; /* a point has none, but keeps itself in the `from` of the first */
  double scale;   /* of the copy of the mover, about its middle, that it is built for */
  double radius, rounding;
  /* As of the last time that contacts were found: whether it is among them. IGNORED is for one that
   * the mover is in, and has been let into by the filter. It is no contact until the mover is out.
   */
  enum { APART, TOUCHED, IGNORED } state;
} Obstacle;

/* The part of an obstacle's boundary that is nearest to a position. */
typedef struct {
  double gap; /* negative inside */
  Vec normal;
  uint32_t face; /* counted from the obstacle's first */
  bool curved;   /* it is the arc about the start of that face */
  double room;   /* how far inside the lines of all other faces the position is, or else 0 */
} Feature;

INTERNAL void space_open(Space *space, const Shape *mover, Scratch *scratch);
INLINE void space_close(Space *space) { list_close(&space->faces); }

/* The point of the mover, at some position, that stands out most along a unit vector. */
INLINE Vec space_support(const Space *space, Vec position, Vec unit) {
  Vec offset = vec_sub(convex_support(&space->body, unit), space->start);
  return vec_step(vec_add(position, offset), unit, space->body.radius);
}

/* The mover's extent along a unit vector. */
INTERNAL double space_extent(const Space *space, Vec unit);

/* The mover's middle, which is the centre of its bounds, from its position. */
INLINE Vec space_middle(const Space *space) { return box_centre(space->core); }

/* A point well inside the mover, at some position. The middle of a right triangle is not. */
INTERNAL Vec space_inner_point(const Space *space, Vec position);

/* How far that point is from the mover's boundary. */
INTERNAL double space_inner_radius(const Space *space);

/* What counts as rounding among coordinates of some size. */
INLINE double space_rounding(const Space *space, double magnitude) {
  return lesser(rounding_at(magnitude), MAX_ROUNDING_SHARE * space->thinnest);
}

/* Works out an obstacle's faces, at the end of `space->faces`. */
INTERNAL void obstacle_build(Obstacle *o, Space *space);

INLINE Vec obstacle_shift(const Obstacle *o) { return o->placed ? o->placed->shift : vec(0, 0); }
INLINE const Face *obstacle_faces(const Obstacle *o, const Space *space) {
  return (const Face *)space->faces.items + o->first;
}
INLINE uint32_t face_after(const Obstacle *o, uint32_t i) { return i + 1 < o->count ? i + 1 : 0; }
INLINE uint32_t face_before(const Obstacle *o, uint32_t i) {
  return i ? i - 1 : o->count - (o->count > 0);
}

/* How far a position is outside the line of a face. */
INLINE double face_gap(const Face *face, const Space *space, Vec position) {
  return face->level + vec_dot(face->normal, vec_sub(position, space->origin));
}

/* How far a position would have to go along a unit vector to be past the whole of an obstacle. */
ALWAYS_INLINE double obstacle_depth_along(const Obstacle *o, const Space *space, Vec position,
                                          Vec unit) {
  const Face *faces = obstacle_faces(o, space);
  Doubles from = doubles(position.x, position.y), along = doubles(unit.x, unit.y);
  double depth = -HUGE_VAL;
  uint32_t i = 0;
  do
    depth = greater(
        sum_of_lanes(doubles_mul(doubles_sub(doubles_load(&faces[i].from), from), along)), depth);
  while (++i < o->count);
  return depth + o->radius;
}

/* Whether a position, measured from the space's origin, is known to be clear of an obstacle. */
INLINE bool obstacle_is_behind(const Obstacle *o, Vec offset) {
  return o->clear + vec_dot(o->away, offset) > 0;
}

/* Whether a straight path may touch a face or an arc of an obstacle. It is given by its bounds, and
 * by its ends as measured from the space's origin. */
INLINE bool obstacle_may_be_met(const Obstacle *o, Box path, Vec from, Vec to) {
  return o->piece != INSIDE && !(obstacle_is_behind(o, to) && obstacle_is_behind(o, from)) &&
         boxes_meet(o->bounds, path);
}

INTERNAL Feature obstacle_nearest(const Obstacle *o, const Space *space, Vec position);

/* Whether another feature may be as near as the nearest, up to rounding. That takes a position that
 * is in the obstacle by at least its radius. */
INLINE bool feature_may_tie(const Obstacle *o, const Feature *nearest) {
  return nearest->gap <= o->rounding - o->radius &&
         (nearest->curved || -nearest->room >= nearest->gap - o->rounding);
}

/* Of such features, the one that looks most the way of `wish`, which is not 0, 0. */
INTERNAL Feature obstacle_break_tie(const Obstacle *o, const Space *space, Vec position,
                                    const Feature *tied, Vec wish);

/* Turns the nearest feature into that one, unless `wish` is 0, 0. */
INLINE void feature_toward(Feature *nearest, const Obstacle *o, const Space *space, Vec position,
                           Vec wish) {
  if (feature_may_tie(o, nearest) && !vec_is_zero(wish))
    *nearest = obstacle_break_tie(o, space, position, nearest, wish);
}

/* The fraction of a move at which it first gets deeper than `slack` into an obstacle, or something
 * not below `limit` if it has not by then. */
INTERNAL double obstacle_entry(const Obstacle *o, const Space *space, Vec from, Vec move,
                               double slack, double limit);

/* Where the mover, at a position on an obstacle's boundary, touches the piece across a normal: a
 * point, or a stretch that two flat sides share. */
INTERNAL Piece obstacle_touch(const Obstacle *o, const Space *space, Vec position, Vec normal);

/* The nearest point to p on the line through `on`. Along an axis, nothing is rounded. */
INLINE Vec onto_line(Vec p, Vec on, Vec normal) {
  if (normal.y == 0) return vec(on.x, p.y);
  if (normal.x == 0) return vec(p.x, on.y);
  return vec_step(p, normal, vec_dot(vec_sub(on, p), normal));
}

#endif
