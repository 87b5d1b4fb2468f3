#include "distance.h"

/* A vertex of one shape and a piece of the other, packed so that the nearest can be kept without a
 * branch: a's piece, b's piece, whether the vertex is b's, and whether it is that piece's end. */
typedef struct {
  double distance2;
  uint64_t code;
} Closest;

enum { IS_END = 1, IS_OF_B = 2 };

INLINE void closest_consider(Closest *c, const Ruler *ruler, Vec vertex, uint64_t code) {
  double distance2 = ruler_distance2(ruler, vertex);
  c->code ^= (c->code ^ code) & (0 - (uint64_t)(distance2 < c->distance2));
  c->distance2 = lesser(distance2, c->distance2);
}

/* Between pieces that are apart, one of the two nearest points is a vertex. Each vertex starts a
 * piece, except the last of a chain. */
static uint64_t find_closest(const Shape *a, const Shape *b) {
  double scale = normalizer(greater(shape_magnitude(a), shape_magnitude(b)));
  Closest c = {HUGE_VAL, 0};

  Scan outer, inner;
  scan_near(&outer, a, shape_bounds(b));
  for (Piece p; scan_nearer(&outer, &p, c.distance2, scale);) {
    Ruler along_p = ruler_of(p, scale);
    scan_near(&inner, b, piece_bounds(p));
    for (Piece q; scan_nearer(&inner, &q, c.distance2, scale);) {
      Ruler along_q = ruler_of(q, scale);
      uint64_t code = (uint64_t)outer.index << 32 | inner.index << 2;
      closest_consider(&c, &along_q, along_p.a, code);
      if (shape_is_disc(a)) continue;
      closest_consider(&c, &along_p, along_q.a, code | IS_OF_B);
      if (ends_chain(a, outer.index))
        closest_consider(&c, &along_q, vec_times(p.b, scale), code | IS_END);
      if (ends_chain(b, inner.index))
        closest_consider(&c, &along_p, vec_times(q.b, scale), code | IS_OF_B | IS_END);
    }
  }
  return c.code;
}

/* The gap between a disc and a piece with a radius. If they overlap, both points are in both. */
static ClosestPoints disc_distance(Circle disc, Piece piece, double radius) {
  Approach near = piece_approach(piece, disc.centre, (Reach){disc.radius, radius, 0});
  Vec away = span_is_zero(near.away) ? vec(0, 0) : span_unit(near.away);
  Vec on_piece = radius > 0 ? vec_step(near.foot, away, radius) : near.foot;
  if (near.clearance > 0)
    return (ClosestPoints){
        near.clearance, disc.radius > 0 ? vec_step(disc.centre, away, -disc.radius) : disc.centre,
        on_piece};
  bool centre_is_shared =
      disc.radius == 0 || point_gap_sign(span(near.foot, disc.centre), reach_of(radius)) <= 0;
  Vec shared = centre_is_shared ? disc.centre : on_piece;
  return (ClosestPoints){0, shared, shared};
}

INLINE ClosestPoints closest_points_swapped(ClosestPoints gap) {
  return (ClosestPoints){gap.distance, gap.on_b, gap.on_a};
}

INTERNAL bool find_shared_point(const Shape *a, const Shape *b, Vec *shared) {
  if (!boxes_meet(shape_bounds(a), shape_bounds(b))) return false;
  if (find_enclosed(a, b, shared) || find_enclosed(b, a, shared)) return true;
  Piece p, q, common;
  if (!find_near_pieces(a, b, shapes_reach(a, b, 0), &p, &q)) return false;
  if (a->kind == CIRCLE) *shared = disc_distance(a->circle, q, shape_radius(b)).on_a;
  else if (b->kind == CIRCLE) *shared = disc_distance(b->circle, p, 0).on_a;
  else if (pieces_common(p, q, &common)) *shared = common.a;
  return true;
}

INTERNAL ClosestPoints shapes_distance(const Shape *a, const Shape *b) {

  if (shape_pieces(a) > shape_pieces(b) || (shape_is_disc(b) && !shape_is_disc(a)))
    return closest_points_swapped(shapes_distance(b, a));
  Circle disc = {shape_position(a), shape_radius(a)};
  if (shape_is_disc(a) && shape_is_single(b))
    return disc_distance(disc, single_piece(b), shape_radius(b));
  Vec shared = disc.centre;
  if (find_shared_point(a, b, &shared)) return (ClosestPoints){0, shared, shared};
  uint64_t code = find_closest(a, b); /* b has no radius here */
  Piece p = shape_piece(a, (uint32_t)(code >> 32)), q = shape_piece(b, (uint32_t)code >> 2);
  if (code & IS_OF_B)
    return closest_points_swapped(disc_distance((Circle){code & IS_END ? q.b : q.a, 0}, p, 0));
  return disc_distance((Circle){code & IS_END ? p.b : p.a, disc.radius}, q, 0);
}
