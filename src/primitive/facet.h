/* The sides of the Minkowski difference of two hulls, a and b. Each, a *facet*, is an edge of one
 * hull with the vertex of the other that faces it, or with the edge that is parallel to it:
 *
 *              \   a   /                a_from +-----------+ a_to
 *               \     /                                                   normal ^
 *                \   /                                                           |
 *                  + a_from, a_to                                    tangent <---+
 *
 *       b_to +-----------+ b_from        b_to +-----------+ b_from
 *            |     b     |
 *
 * If a is not over b, the nearest part of the difference is the *corner* at one end of the facet,
 * which is a vertex of each. */
#ifndef GEOM2D_PRIMITIVE_FACET_H
#define GEOM2D_PRIMITIVE_FACET_H

#include "hull.h"

typedef struct {
  Vec normal;                          /* faces a */
  uint32_t a_from, a_to, b_from, b_to; /* of vertices; one that is `count` is vertex 0 */
} Facet;

/* An edge's tag is its index, with this added if it is a's. */
enum { OF_A = TAG_COUNT / 2 };

/* Stands for the rate of an edge that a move does not run against. Its time is then so late, or so
 * early, that only the sign of its gap counts. */
#define NO_RATE 0x1p-300

/* Scores an edge of `owner` and the next by how far `other` is outside them or, given a move of
 * `other`, by when that gap has closed to `radius`. */
ALWAYS_INLINE Doubles score_two_edges(const Hull *owner, size_t edge, const Hull *other,
                                      const Vec *move, double radius) {
  VecPair normals = pair_load(owner->normals + edge);
  Doubles gap = pair_dot(normals, doubles_load(other->vertices));
  if (other->edges) {
    Doubles odd = pair_dot(normals, doubles_load(other->vertices + 1));
    for (const Vec *v = other->vertices + 2; v < other->vertices + other->count; v += 2) {
      gap = doubles_min(gap, pair_dot(normals, doubles_load(v)));
      odd = doubles_min(odd, pair_dot(normals, doubles_load(v + 1)));
    }
    gap = doubles_min(gap, odd);
  }
  gap = doubles_sub(gap, pairs_dot(normals, pair_load(owner->vertices + edge)));
  if (!move) return gap;
  Doubles rate = pair_dot(normals, doubles(-move->x, -move->y));
  return doubles_div(doubles_sub(gap, doubles_splat(radius)),
                     doubles_max(rate, doubles_splat(NO_RATE)));
}

/* Returns the best of some tagged scores and those of all of a hull's edges. */
ALWAYS_INLINE Doubles score_edges(Doubles best, const Hull *owner, Tags tags, const Hull *other,
                                  const Vec *move, double radius) {
  for (size_t i = 0; i < owner->edges; i += 2, tags = tags_after(tags))
    best = doubles_max(best, doubles_tagged(score_two_edges(owner, i, other, move, radius), tags));
  return best;
}

/* Guesses the edge with the greatest gap (the separating axis test) or, given a move of a, the last
 * whose gap closes (Cyrus and Beck). Returns its score, tagged. One of the hulls has edges. */
ALWAYS_INLINE double guess_edge(const Hull *a, const Hull *b, const Vec *move) {
  ASSERT((a->edges || b->edges) && a->edges < OF_A && b->edges < OF_A);
  double radius = a->radius + b->radius;
  Doubles best = doubles_splat(-DBL_MAX);
  if (!(a->is_box & b->is_box)) best = score_edges(best, b, tags_from(0), a, move, radius);
  Vec back = move ? vec_negated(*move) : vec(0, 0);
  return greatest_lane(score_edges(best, a, tags_from(OF_A), b, move ? &back : NULL, radius));
}

/* Guesses the vertex that is furthest in a direction. It may be `count`. */
ALWAYS_INLINE uint32_t guess_support(const Hull *h, Vec direction) {
  Doubles along = doubles(direction.x, direction.y);
  Tags tags = tags_from(0);
  Doubles best = doubles_tagged(pair_dot(pair_load(h->vertices), along), tags);
  for (size_t i = 2; i < h->count; i += 2) {
    tags = tags_after(tags);
    best = doubles_max(best, doubles_tagged(pair_dot(pair_load(h->vertices + i), along), tags));
  }
  return tag_of(greatest_lane(best));
}

/* A quicker and rougher guess_edge, for polygons at rest: it scores only the two edges of each that
 * look most toward the middle of the other. Between polygons that are apart, one of those is
 * nearly always the best. */
ALWAYS_INLINE double guess_facing_edge(const Hull *a, const Hull *b) {
  Vec away = vec_sub(vec_add(a->vertices[0], a->vertices[a->count / 2]),
                     vec_add(b->vertices[0], b->vertices[b->count / 2]));
  uint32_t of_a = hull_before(a, guess_support(a, vec_negated(away))),
           of_b = hull_before(b, guess_support(b, away));
  return greatest_lane(
      doubles_max(doubles_tagged(score_two_edges(b, of_b, a, NULL, 0), tags_from(of_b)),
                  doubles_tagged(score_two_edges(a, of_a, b, NULL, 0), tags_from(OF_A + of_a))));
}

/* Finds the vertex that is furthest along a unit vector, or both ends of an edge that faces that
 * way. Returns whether its neighbours bear the guess out. */
ALWAYS_INLINE bool hull_support(const Hull *h, Vec unit, uint32_t *from, uint32_t *to) {
  *from = *to = 0;
  if (!h->edges) return true;
  uint32_t top = guess_support(h, unit), before = hull_before(h, top);
  *from = *to = top;
  double past = vec_cross(h->normals[before], unit), short_of = vec_cross(unit, h->normals[top]);
  if (LIKELY(lesser(past, short_of) > PARALLEL_TOLERANCE)) return true;
  if (past <= PARALLEL_TOLERANCE && vec_dot(h->normals[before], unit) > 0) *from = before;
  else if (short_of <= PARALLEL_TOLERANCE && vec_dot(h->normals[top], unit) > 0)
    *to = (top < h->count ? top : 0) + 1;
  else return false;
  return lesser(past, short_of) >= -PARALLEL_TOLERANCE;
}

/* Finds the facet of the edge with a tag, and returns whether it is sure of it. */
ALWAYS_INLINE bool find_facet(const Hull *a, const Hull *b, uint32_t tag, Facet *f) {
  bool is_of_a = a->edges && tag >= OF_A;
  const Hull *owner = is_of_a ? a : b, *other = is_of_a ? b : a;
  uint32_t edge = tag % OF_A < owner->edges ? tag % OF_A : 0, from, to;
  Vec normal = owner->normals[edge];
  bool is_sure = hull_support(other, vec_negated(normal), &from, &to);
  *f = is_of_a ? (Facet){vec_negated(normal), edge, edge + 1, from, to}
               : (Facet){normal, from, to, edge, edge + 1};
  return is_sure;
}

/* How far a is over b, along the tangent, from either end of the facet. */
ALWAYS_INLINE double facet_past_start(const Facet *f, const Hull *a, const Hull *b) {
  return vec_cross(f->normal, vec_sub(a->vertices[f->a_from], b->vertices[f->b_from]));
}

ALWAYS_INLINE double facet_before_end(const Facet *f, const Hull *a, const Hull *b) {
  return vec_cross(f->normal, vec_sub(b->vertices[f->b_to], a->vertices[f->a_to]));
}

/* The gap between the cores across it. */
ALWAYS_INLINE double facet_gap(const Facet *f, const Hull *a, const Hull *b) {
  return vec_dot(f->normal, vec_sub(a->vertices[f->a_from], b->vertices[f->b_from]));
}

/* Narrows a facet to the corner at its start or its end. */
ALWAYS_INLINE void facet_to_corner(Facet *f, bool at_start) {
  f->a_from = f->a_to = at_start ? f->a_from : f->a_to;
  f->b_from = f->b_to = at_start ? f->b_from : f->b_to;
}

/* As hull_cone_room, for a corner and its normal. */
ALWAYS_INLINE double corner_room(const Facet *corner, const Hull *a, const Hull *b) {
  return lesser(hull_cone_room(a, corner->a_from, vec_negated(corner->normal)),
                hull_cone_room(b, corner->b_from, corner->normal));
}

/* The edge of a facet that is no corner, directed along its tangent. */
ALWAYS_INLINE Span facet_edge(const Facet *f, const Hull *a, const Hull *b) {
  return f->b_from != f->b_to ? span(b->vertices[f->b_from], b->vertices[f->b_to])
                              : span(a->vertices[f->a_to], a->vertices[f->a_from]);
}

/* Whether the cores meet, with a moved by `shift`, at a's vertex `a_from`. Otherwise they meet at
 * b's vertex `b_to`. */
ALWAYS_INLINE bool meets_at_a(const Facet *f, const Hull *a, Vec shift, const Hull *b) {
  Vec ahead = vec_sub(vec_sub(b->vertices[f->b_to], a->vertices[f->a_from]), shift);
  return f->b_from != f->b_to && (f->a_from == f->a_to || vec_cross(f->normal, ahead) > 0);
}

/* The nearest point to p on the line of an edge. Along an axis, nothing is rounded. Dividing last
 * makes a whole-numbered answer to a whole-numbered question come out whole. */
ALWAYS_INLINE Vec edge_foot(Vec from, Vec to, Vec p) {
  Vec along = vec_sub(to, from);
  if (along.x == 0) return vec(from.x, p.y);
  if (along.y == 0) return vec(p.x, from.y);
  Doubles step =
      doubles_mul(doubles(along.x, along.y), doubles_splat(vec_dot(vec_sub(p, from), along)));
  step = doubles_div(step, doubles_splat(vec_dot(along, along)));
  return vec(from.x + lane_of(step, 0), from.y + lane_of(step, 1));
}

#endif
