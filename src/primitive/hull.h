/* A small convex shape, laid out for plain doubles: a few vertices, their edges' normals, and a
 * radius. A circle has one vertex, a capsule two, and a rect four.
 *
 * Hulls are the filter in front of the exact code for Convex (convex.h). A routine on them first
 * *guesses* which features meet, by a search that has no branch and needs no error bound. It then
 * works the answer out from those features alone, and *vouches* for it by testing their neighbours,
 * which is enough on a convex shape. If it cannot, it says so, and the exact code answers. */
#ifndef GEOM2D_PRIMITIVE_HULL_H
#define GEOM2D_PRIMITIVE_HULL_H

#include "../base/doubles.h"

/* The search takes time for each pair of vertices. Above this many, the exact code's is shorter. */
enum { MAX_HULL = 24 };

/* May point into itself, so it is never copied. */
typedef struct {
  /* Edge i runs from vertex i to the next, with the outside on its right. So that they can be read
   * two at a time, each list ends with its first entry again. */
  const Vec *vertices, *normals;
  uint32_t count, edges; /* a point has no edges, and a segment has one for each side */
  Doubles low, high;     /* the bounds of its core */
  double radius;
  double magnitude; /* its largest coordinate, and its radius on top */
  bool is_box;      /* its core has area, and its edges run along the axes */
  Vec room[6];      /* for the lists of any but a polygon, which has its own */
} Hull;

/* A length has a sure sign if it exceeds this share of the shapes' magnitude. Any error here is
 * below 2^-40 of that. It is also well above all that a mover takes for rounding
 * (mover/tolerances.h), so no rule for seams bears on a sweep that is vouched for. */
#define HULL_MARGIN 0x1p-34

/* Unit normals that differ by no more than this angle may be those of parallel edges: each part of
 * one has had four roundings. They then cannot tell which end of an edge is in front. */
#define PARALLEL_TOLERANCE 0x1p-49

/* A polygon turns by at least this angle at each vertex, or is no Hull. Each vertex then stands out
 * in directions of its own, whatever that tolerance lets pass, and the winding is sure. */
#define LEAST_HULL_TURN 0x1p-30

/* Between these, products of four lengths neither overflow nor underflow. */
#define LEAST_PLAIN_LENGTH 0x1p-100
#define GREATEST_PLAIN_LENGTH 0x1p100

INLINE bool is_plain_length(double length) {
  return (length > LEAST_PLAIN_LENGTH) & (length < GREATEST_PLAIN_LENGTH);
}

/* Call once the radius is set. */
ALWAYS_INLINE void hull_set_bounds(Hull *h, Doubles low, Doubles high) {
  h->low = low;
  h->high = high;
  h->magnitude = greatest_lane(doubles_max(doubles_abs(low), doubles_abs(high))) + h->radius;
}

ALWAYS_INLINE void hull_of_point(Hull *h, Vec point, double radius) {
  doubles_store(&h->room[0], doubles(point.x, point.y));
  doubles_store(&h->room[1], doubles(point.x, point.y));
  h->vertices = h->normals = h->room;
  h->count = 1;
  h->edges = 0;
  h->radius = radius;
  hull_set_bounds(h, doubles(point.x, point.y), doubles(point.x, point.y));
  h->is_box = false;
}

/* This and the next two return false for a shape that is too small or too large. */
ALWAYS_INLINE bool find_edge_normal(const Vec *from, const Vec *to, Vec *normal) {
  Doubles along = doubles_sub(doubles_load(to), doubles_load(from));
  Doubles right = doubles_mul(doubles_swapped(along), doubles(1, -1));
  double length = square_root(sum_of_lanes(doubles_mul(along, along)));
  doubles_store(normal, doubles_div(right, doubles_splat(length)));
  return is_plain_length(length);
}

ALWAYS_INLINE bool hull_of_segment(Hull *h, const Vec *from, const Vec *to, double radius) {
  if (!find_edge_normal(from, to, &h->room[3])) return false;
  Doubles a = doubles_load(from), b = doubles_load(to), normal = doubles_load(&h->room[3]);
  doubles_store(&h->room[0], a);
  doubles_store(&h->room[1], b);
  doubles_store(&h->room[2], a);
  doubles_store(&h->room[4], doubles_sub(doubles_splat(0), normal));
  doubles_store(&h->room[5], normal);
  h->vertices = h->room;
  h->normals = h->room + 3;
  h->count = h->edges = 2;
  h->radius = radius;
  hull_set_bounds(h, doubles_min(a, b), doubles_max(a, b));
  h->is_box = false;
  return true;
}

ALWAYS_INLINE bool hull_of_box(Hull *h, Doubles low, Doubles high) {
  doubles_store(&h->room[0], low);
  doubles_store(&h->room[1], doubles(lane_of(high, 0), lane_of(low, 1)));
  doubles_store(&h->room[2], high);
  doubles_store(&h->room[3], doubles(lane_of(low, 0), lane_of(high, 1)));
  doubles_store(&h->room[4], low);
  h->vertices = h->room;
  h->normals = box_normals;
  h->count = h->edges = 4;
  h->radius = 0;
  hull_set_bounds(h, low, high);
  h->is_box = true;
  return least_lane(doubles_sub(high, low)) > LEAST_PLAIN_LENGTH;
}

ALWAYS_INLINE void hull_of_polygon(Hull *h, const Vec *vertices, const Vec *normals, uint32_t count,
                                   const Box *bounds) {
  ASSERT(count >= 3 && count <= MAX_HULL);
  h->vertices = vertices;
  h->normals = normals;
  h->count = h->edges = count;
  h->radius = 0;
  hull_set_bounds(h, doubles_load(&bounds->min), doubles_load(&bounds->max));
  h->is_box = false;
}

/* Gives the length that must be cleared between two hulls, unless they are too small or large. */
ALWAYS_INLINE bool hulls_margin(const Hull *a, const Hull *b, double *margin) {
  double magnitude = greater(a->magnitude, b->magnitude);
  *margin = HULL_MARGIN * magnitude;
  return is_plain_length(magnitude);
}

/* How far apart the hulls' bounds are along an axis, with a's drawn out along a move. */
ALWAYS_INLINE double bounds_gap(const Hull *a, Vec move, const Hull *b) {
  Doubles by = doubles(move.x, move.y), zero = doubles_splat(0);
  Doubles ahead = doubles_sub(doubles_sub(b->low, a->high), doubles_max(by, zero)),
          behind = doubles_add(doubles_sub(a->low, b->high), doubles_min(by, zero));
  return greatest_lane(doubles_max(ahead, behind)) - (a->radius + b->radius);
}

ALWAYS_INLINE bool hull_bounds_hold(const Hull *h, Vec point) {
  Doubles p = doubles(point.x, point.y);
  return greatest_lane(doubles_max(doubles_sub(h->low, p), doubles_sub(p, h->high))) <= h->radius;
}

ALWAYS_INLINE uint32_t hull_before(const Hull *h, uint32_t i) { return (i ? i : h->count) - 1; }

/* A vertex is the furthest in the directions between the normals of its two edges. Returns how far
 * a direction reaches inside the nearer of those; it is negative outside. `i` may be `count`. */
ALWAYS_INLINE double hull_cone_room(const Hull *h, uint32_t i, Vec direction) {
  if (!h->edges) return DBL_MAX;
  return lesser(vec_cross(h->normals[hull_before(h, i)], direction),
                vec_cross(direction, h->normals[i]));
}

/* The least and the greatest dot product of a vertex with a vector. */
ALWAYS_INLINE void hull_project(const Hull *h, Vec onto, double *low, double *high) {
  Doubles both = doubles(onto.x, onto.y);
  Doubles lows = pair_dot(pair_load(h->vertices), both), highs = lows;
  for (size_t i = 2; i < h->count; i += 2) {
    Doubles next = pair_dot(pair_load(h->vertices + i), both);
    lows = doubles_min(lows, next);
    highs = doubles_max(highs, next);
  }
  *low = least_lane(lows);
  *high = greatest_lane(highs);
}

#endif
