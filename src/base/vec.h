/* Vectors, boxes, and the unevaluated differences and sums that exact predicates take as arguments.
 *
 * "Left" and "right" are as seen with y pointing up, so a left turn is counterclockwise. */
#ifndef GEOM2D_BASE_VEC_H
#define GEOM2D_BASE_VEC_H

#include "platform.h"

typedef geom2d_Vec Vec;

/* The vector `to - from`, left unsubtracted so that it stays exact. */
typedef geom2d_Segment Span;

/* The length `a + b + c`, left unsummed so that it stays exact: two radii and a tolerance. */
typedef struct {
  double a, b, c;
} Reach;

typedef geom2d_Box Box;

INLINE Vec vec(double x, double y) { return (Vec){x, y}; }
INLINE Vec vec_add(Vec a, Vec b) { return vec(a.x + b.x, a.y + b.y); }
INLINE Vec vec_sub(Vec a, Vec b) { return vec(a.x - b.x, a.y - b.y); }
INLINE Vec vec_times(Vec a, double k) { return vec(a.x * k, a.y * k); }
/* from + along * k. */
INLINE Vec vec_step(Vec from, Vec along, double k) { return vec_add(from, vec_times(along, k)); }
INLINE Vec vec_negated(Vec a) { return vec(-a.x, -a.y); }
INLINE Vec vec_left(Vec a) { return vec(-a.y, a.x); }
INLINE Vec vec_right(Vec a) { return vec(a.y, -a.x); }
INLINE double vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
INLINE double vec_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
INLINE double vec_max_norm(Vec a) { return greater(fabs(a.x), fabs(a.y)); }
INLINE bool vec_equal(Vec a, Vec b) { return a.x == b.x && a.y == b.y; }
INLINE bool vec_is_zero(Vec a) { return a.x == 0 && a.y == 0; }
INLINE bool vec_is_finite(Vec a) { return fabs(a.x) <= DBL_MAX && fabs(a.y) <= DBL_MAX; }

/* Whether a vector has too many significant bits to be part of a question in whole numbers, or its
 * answer. Only the others are worth the time that it takes to keep an answer whole. */
INLINE bool vec_has_digits(Vec a) { return (bits_of(a.x) | bits_of(a.y)) & 0xfff; }

/* Orders by x, then y. Along any one line, this is the order of the points or its reverse. */
INLINE int vec_compare(Vec a, Vec b) { return a.x != b.x ? compare(a.x, b.x) : compare(a.y, b.y); }
/* Whether vec_compare is negative, without a branch. */
INLINE bool vec_precedes(Vec a, Vec b) { return (a.x < b.x) | ((a.x == b.x) & (a.y < b.y)); }

INLINE Span span(Vec from, Vec to) { return (Span){from, to}; }
INLINE Span span_of(Vec v) { return span(vec(0, 0), v); }
INLINE Span span_reversed(Span s) { return span(s.to, s.from); }
INLINE Span span_left(Span s) { return span(vec(s.to.y, s.from.x), vec(s.from.y, s.to.x)); }
INLINE bool span_is_zero(Span s) { return vec_equal(s.from, s.to); }
/* Whether a span runs along an axis, and so is its own box. */
INLINE bool span_is_axis_aligned(Span s) { return (s.from.x == s.to.x) | (s.from.y == s.to.y); }
/* The rounded vector. The sign of each part is exact; its size may overflow. */
INLINE Vec span_vec(Span s) { return vec_sub(s.to, s.from); }
/* 1 if the span runs the way that vec_compare counts up, -1 if against it, 0 if it is zero. */
INLINE int span_heading(Span s) { return vec_compare(s.to, s.from); }

INLINE Reach reach_of(double r) { return (Reach){r, 0, 0}; }
INLINE double reach_length(Reach r) { return r.a + r.b + r.c; }

/* It meets and covers nothing, and adds nothing to a union. */
#define EMPTY_BOX ((Box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

#define ALL_DOUBLES ((Box){{-DBL_MAX, -DBL_MAX}, {DBL_MAX, DBL_MAX}})

INLINE bool box_is_empty(Box b) { return b.min.x > b.max.x; }

INLINE Box box_at(Vec p) { return (Box){p, p}; }

INLINE Box box_union(Box a, Box b) {
  return (Box){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
               {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}

INLINE Box box_between(Vec a, Vec b) { return box_union(box_at(a), box_at(b)); }
INLINE Box box_moved(Box b, Vec by) { return (Box){vec_add(b.min, by), vec_add(b.max, by)}; }

INLINE Box box_grown(Box b, double by) {
  return (Box){{b.min.x - by, b.min.y - by}, {b.max.x + by, b.max.y + by}};
}

INLINE bool boxes_meet(Box a, Box b) {
  return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

INLINE bool box_covers(Box a, Box b) {
  return (a.min.x <= b.min.x) & (b.max.x <= a.max.x) & (a.min.y <= b.min.y) & (b.max.y <= a.max.y);
}

INLINE Vec box_clamp(Box b, Vec p) {
  return vec(clamp(p.x, b.min.x, b.max.x), clamp(p.y, b.min.y, b.max.y));
}

/* The part of a box that is within some limits, or the nearest edge of those. */
INLINE Box box_within(Box b, Box limits) {
  return (Box){box_clamp(limits, b.min), box_clamp(limits, b.max)};
}

INLINE Vec box_centre(Box b) { return vec_add(vec_times(b.min, 0.5), vec_times(b.max, 0.5)); }
INLINE double box_size(Box b) { return vec_max_norm(vec_sub(b.max, b.min)); }
INLINE double box_magnitude(Box b) { return greater(vec_max_norm(b.min), vec_max_norm(b.max)); }

/* The corners in turning order, from `min`. */
INLINE Vec box_corner(Box b, uint32_t i) {
  return vec((i + 1) & 2 ? b.max.x : b.min.x, i & 2 ? b.max.y : b.min.y);
}

/* The outward normal of the side that starts at each of those, and then of the first again. */
static const Vec box_normals[5] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};

#endif
