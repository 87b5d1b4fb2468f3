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
  double radius;
  double magnitude; /* its largest coordinate, and its radius on top */
  bool is_box;      /* its core has area, and its edges run along the axes */
  Vec room[6];
} Hull;

/* A length has a sure sign if it exceeds this share of the shapes' magnitude. Any error here is
 * below 2^-40 of that. It is also well above all that a mover takes for rounding (seam.h,
 * FURTHEST_LENDER), so no rule for seams bears on a sweep that is vouched for. */
#define HULL_MARGIN 0x1p-34

/* Unit normals that differ by no more than this angle may be those of parallel edges: each part of
 * one has had four roundings. */
#define PARALLEL_TOLERANCE 0x1p-49

/* A polygon turns by at least this angle at each vertex, or is no Hull. Each vertex then stands out
 * in directions of its own, whatever that tolerance lets pass. */
#define LEAST_HULL_TURN 0x1p-30

/* Whether a length is of a size at which products of four neither overflow nor underflow. */
INLINE bool is_plain_length(double length) { return (length > 0x1p-100) & (length < 0x1p100); }

ALWAYS_INLINE double magnitude_between(Doubles low, Doubles high) {
  return greatest_lane(doubles_max(high, doubles_sub(doubles_splat(0), low)));
}

ALWAYS_INLINE void hull_of_point(Hull *h, Vec point, double radius) {
  doubles_store(&h->room[0], doubles(point.x, point.y));
  doubles_store(&h->room[1], doubles(point.x, point.y));
  h->vertices = h->normals = h->room;
  h->count = 1;
  h->edges = 0;
  h->radius = radius;
  h->magnitude = vec_max_norm(point) + radius;
  h->is_box = false;
}

/* This and the next return false for a shape that is too small or too large. */
ALWAYS_INLINE bool hull_of_segment(Hull *h, const Vec *from, const Vec *to, double radius) {
  Doubles a = doubles_load(from), b = doubles_load(to), along = doubles_sub(b, a);
  Vec right = vec(lane_of(along, 1), -lane_of(along, 0));
  double length = square_root(vec_dot(right, right));
  if (!is_plain_length(length)) return false;
  Doubles normal = doubles_div(doubles(right.x, right.y), doubles_splat(length));
  doubles_store(&h->room[0], a);
  doubles_store(&h->room[1], b);
  doubles_store(&h->room[2], a);
  doubles_store(&h->room[3], normal);
  doubles_store(&h->room[4], doubles_sub(doubles_splat(0), normal));
  doubles_store(&h->room[5], normal);
  h->vertices = h->room;
  h->normals = h->room + 3;
  h->count = h->edges = 2;
  h->radius = radius;
  h->magnitude = magnitude_between(doubles_min(a, b), doubles_max(a, b)) + radius;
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
  h->magnitude = magnitude_between(low, high);
  h->is_box = true;
  return least_lane(doubles_sub(high, low)) > 0x1p-100;
}

ALWAYS_INLINE void hull_of_polygon(Hull *h, const Vec *vertices, const Vec *normals, uint32_t count,
                                   const Box *bounds) {
  ASSERT(count >= 3 && count <= MAX_HULL);
  h->vertices = vertices;
  h->normals = normals;
  h->count = h->edges = count;
  h->radius = 0;
  h->magnitude = magnitude_between(doubles_load(&bounds->min), doubles_load(&bounds->max));
  h->is_box = false;
}

/* Gives the length that must be cleared between two hulls, unless they are too small or large. */
ALWAYS_INLINE bool hulls_margin(const Hull *a, const Hull *b, double *margin) {
  double magnitude = greater(a->magnitude, b->magnitude);
  *margin = HULL_MARGIN * magnitude;
  return is_plain_length(magnitude);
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
