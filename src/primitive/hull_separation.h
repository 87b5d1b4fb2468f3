/* How far apart two hulls are, or how deep they overlap: `distance` and `penetration` in one.
 *
 * The nearest point of a convex polygon is on the side that one is furthest outside of. So the
 * facet with the greatest gap holds the answer, between its ends or at one of them. */
#ifndef GEOM2D_PRIMITIVE_HULL_SEPARATION_H
#define GEOM2D_PRIMITIVE_HULL_SEPARATION_H

#include "facet.h"

typedef struct {
  double gap; /* radii included; negative if they overlap, and never 0 */
  Facet facet;
} Separation;

/* As facet_gap, but whole if a whole-numbered question has a whole answer. */
ALWAYS_INLINE double facet_whole_gap(const Facet *f, const Hull *a, const Hull *b) {
  if (vec_has_digits(b->vertices[0]) || f->normal.x * f->normal.y == 0) return facet_gap(f, a, b);
  Vec along = span_vec(facet_edge(f, a, b));
  return vec_cross(vec_sub(a->vertices[f->a_from], b->vertices[f->b_from]), along) /
         square_root(vec_dot(along, along));
}

/* This and the next three return whether they vouch for the separation. Here the facet is a
 * corner. */
ALWAYS_INLINE bool separation_at_corner(const Hull *a, const Hull *b, double margin,
                                        Separation *s) {
  Facet *f = &s->facet;
  Vec away = vec_sub(a->vertices[f->a_from], b->vertices[f->b_from]);
  double length = square_root(vec_dot(away, away));
  f->normal = away;
  if (!(length > margin) || corner_room(f, a, b) < 0) return false;
  Doubles unit = doubles_div(doubles(away.x, away.y), doubles_splat(length));
  f->normal = vec(lane_of(unit, 0), lane_of(unit, 1));
  s->gap = length - (a->radius + b->radius);
  return fabs(s->gap) > margin;
}

/* `widest` is the tagged gap of an edge. If it is negative, no other edge's may be greater. */
ALWAYS_INLINE bool separation_at_edge(const Hull *a, const Hull *b, double widest, double margin,
                                      Separation *s) {
  Facet *f = &s->facet;
  if (!find_facet(a, b, tag_of(widest), f)) return false;
  double past = facet_past_start(f, a, b), inside = lesser(past, facet_before_end(f, a, b));
  if (widest < -margin || inside > 0) {
    s->gap = facet_whole_gap(f, a, b) - (a->radius + b->radius);
    return (widest < -margin || lesser(widest, inside) > margin) && fabs(s->gap) > margin;
  }
  facet_to_corner(f, past <= 0);
  return separation_at_corner(a, b, margin, s);
}

/* If the gap is plainly above `limit`, this may give only a lower bound that is, and no facet. */
ALWAYS_INLINE bool hulls_separation(const Hull *a, const Hull *b, double limit, Separation *s) {
  double margin;
  if (!hulls_margin(a, b, &margin)) return false;
  s->facet = (Facet){0};
  if (!(a->edges | b->edges)) return separation_at_corner(a, b, margin, s);
  double widest = guess_edge(a, b, NULL);
  s->gap = widest - (a->radius + b->radius) - margin;
  return s->gap > limit || separation_at_edge(a, b, widest, margin, s);
}

/* The sign of the gap, or 0 if it is not sure. No facet is needed if an edge plainly parts the
 * hulls, or if none comes near to parting their cores. */
ALWAYS_INLINE int hulls_gap_sign(const Hull *a, const Hull *b) {
  double margin;
  if (!(a->edges | b->edges) || !hulls_margin(a, b, &margin)) return 0;
  double widest = guess_edge(a, b, NULL);
  int sign = (widest - (a->radius + b->radius) > margin) - (widest < -margin);
  if (sign) return sign;
  Separation s = {0};
  return separation_at_edge(a, b, widest, margin, &s) ? sign_of(s.gap) : 0;
}

/* From this many pairs of edges, scoring them all takes longer than finding those that face. */
enum { MANY_EDGE_PAIRS = 30 };

/* For hulls that are likely to be apart. It vouches only for those that are. */
ALWAYS_INLINE bool hulls_distance(const Hull *a, const Hull *b, Separation *s) {
  double margin;
  if (a->edges * b->edges >= MANY_EDGE_PAIRS && hulls_margin(a, b, &margin)) {
    double widest = guess_facing_edge(a, b);
    if (widest > margin && separation_at_edge(a, b, widest, margin, s)) return s->gap > 0;
  }
  return hulls_separation(a, b, HUGE_VAL, s) && s->gap > 0;
}

/* Whether every edge of `owner` that has a gap above `least` has a given normal. */
INLINE bool only_edges_above(const Hull *owner, const Hull *other, double least, Vec normal) {
  for (uint32_t i = 0; i < owner->edges; i += 2) {
    Doubles gaps = score_two_edges(owner, i, other, NULL, 0);
    if ((lane_of(gaps, 0) > least && !vec_equal(owner->normals[i], normal)) ||
        (lane_of(gaps, 1) > least && !vec_equal(owner->normals[i + 1], normal)))
      return false;
  }
  return true;
}

/* Whether no other way out of an overlap is within the margin of being as short as a facet's. */
INLINE bool is_only_way_out(const Hull *a, const Hull *b, const Facet *f, double margin) {
  double gap = facet_gap(f, a, b);
  return gap > 0 || (only_edges_above(b, a, gap - margin, f->normal) &&
                     only_edges_above(a, b, gap - margin, vec_negated(f->normal)));
}

/* For hulls that are apart. */
ALWAYS_INLINE geom2d_ClosestPoints hulls_closest_points(const Hull *a, const Hull *b,
                                                        const Separation *s) {
  ASSERT(s->gap > 0);
  const Facet *f = &s->facet;
  Vec on_a = a->vertices[f->a_from], on_b = b->vertices[f->b_to];
  if (meets_at_a(f, a, vec(0, 0), b)) on_b = edge_foot(b->vertices[f->b_from], on_b, on_a);
  else if (f->a_from != f->a_to) on_a = edge_foot(on_a, a->vertices[f->a_to], on_b);
  return (geom2d_ClosestPoints){s->gap, vec_step(on_a, f->normal, -a->radius),
                                vec_step(on_b, f->normal, b->radius)};
}

#endif
