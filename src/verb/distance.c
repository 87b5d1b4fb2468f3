#include "distance.h"

#include "../primitive/hull_separation.h"
#include "../shape/convex.h"

/* A piece made ready for quick estimates of distance, in coordinates scaled to be at most 2 in
 * size. It is a + t * along for t from `low` to `high`, and `inverse` is 1 / |along|^2. */
typedef struct {
  Vec a, along;
  double inverse, low, high;
} PreparedPiece;

INLINE PreparedPiece prepare_piece(Piece p, double scale) {
  Vec a = vec_times(p.a, scale);
  if (p.ends != TWO_ENDS)
    return (PreparedPiece){a, span_unit(piece_span(p)), 1, p.ends == NO_ENDS ? -HUGE_VAL : 0,
                           HUGE_VAL};
  const double least2 = 0x1p-900; /* so that a point's `inverse` is finite too */
  Vec along = vec_sub(vec_times(p.b, scale), a);
  return (PreparedPiece){a, along, 1 / (vec_dot(along, along) + least2), 0, 1};
}

/* The squared distance to a scaled point. Its root is within 2^-48 of the truth. */
INLINE double prepared_distance2(const PreparedPiece *r, Vec point) {
  Vec away = away_from_piece(vec_sub(point, r->a), r->along, r->inverse, r->low, r->high);
  return vec_dot(away, away);
}

/* A vertex of one shape and a piece of the other, packed so that the nearest can be kept without a
 * branch: a's piece, b's piece, whether the vertex is b's, and whether it is that piece's end. */
typedef struct {
  double distance2;
  uint64_t code;
} ClosestPair;

enum { IS_END = 1, IS_OF_B = 2 };

INLINE void closest_consider(ClosestPair *c, const PreparedPiece *piece, Vec vertex,
                             uint64_t code) {
  double distance2 = prepared_distance2(piece, vertex);
  c->code ^= (c->code ^ code) & (0 - (uint64_t)(distance2 < c->distance2));
  c->distance2 = lesser(distance2, c->distance2);
}

/* Between pieces that are apart, one of the two nearest points is a vertex. Each vertex starts a
 * piece, except the last of a chain. */
static uint64_t find_closest(const Shape *a, const Shape *b) {
  double scale = normalizer(greater(shape_magnitude(a), shape_magnitude(b)));
  ClosestPair c = {HUGE_VAL, 0};

  Scan outer, inner;
  scan_near(&outer, a, core_bounds(b));
  for (Piece p; scan_nearer(&outer, &p, c.distance2, scale);) {
    PreparedPiece along_p = prepare_piece(p, scale);
    scan_near(&inner, b, piece_bounds(p));
    for (Piece q; scan_nearer(&inner, &q, c.distance2, scale);) {
      PreparedPiece along_q = prepare_piece(q, scale);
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
  PointProjection near = piece_project_point(piece, disc.centre, (Reach){disc.radius, radius, 0});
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

/* The gap from a vertex of one shape, which is grown by that shape's radius, to a piece
 * of another. */
static ClosestPoints vertex_distance(const Shape *own, Vec vertex, const Shape *other, Piece p) {
  return disc_distance((Circle){vertex, shape_radius(own)}, p, shape_radius(other));
}

/* Finds a point that one of a piece's ends shares with another piece, when both have
 * their radii. */
static bool find_shared_end(const Shape *own, Piece p, const Shape *other, Piece q, Vec *shared) {
  for (int end = 0; end <= (p.ends == TWO_ENDS); end++) {
    ClosestPoints gap = vertex_distance(own, end ? p.b : p.a, other, q);
    *shared = gap.on_a;
    if (gap.distance == 0) return true;
  }
  return false;
}

INTERNAL bool find_shared_point(const Shape *a, const Shape *b, Vec *shared) {
  if (!boxes_meet(shape_bounds(a), shape_bounds(b))) return false;
  if (find_enclosed(a, b, shared) || find_enclosed(b, a, shared)) return true;
  if (shape_is_disc(b) && !shape_is_disc(a)) return find_shared_point(b, a, shared);
  Piece p, q, common;
  if (!find_near_pieces(a, b, shapes_reach(a, b, 0), &p, &q)) return false;
  if (!shape_is_disc(a) && pieces_common(p, q, &common)) *shared = common.a;
  else if (!find_shared_end(a, p, b, q, shared)) find_shared_end(b, q, a, p, shared);
  return true;
}

OUT_OF_LINE ClosestPoints general_distance(const Shape *a, const Shape *b) {
  if (shape_pieces(a) > shape_pieces(b) || (shape_is_disc(b) && !shape_is_disc(a)))
    return closest_points_swapped(general_distance(b, a));
  Vec shared = shape_position(a);
  if (shape_is_disc(a) && shape_is_single(b)) return vertex_distance(a, shared, b, single_piece(b));
  if (find_shared_point(a, b, &shared)) return (ClosestPoints){0, shared, shared};
  uint64_t code = find_closest(a, b);
  Piece p = shape_piece(a, (uint32_t)(code >> 32)), q = shape_piece(b, (uint32_t)code >> 2);
  if (code & IS_OF_B)
    return closest_points_swapped(vertex_distance(b, code & IS_END ? q.b : q.a, a, p));
  return vertex_distance(a, code & IS_END ? p.b : p.a, b, q);
}

INTERNAL ClosestPoints shapes_distance(const Shape *a, const Shape *b) {
  Hull of_a, of_b;
  if (!shape_as_hull(a, &of_a) || !shape_as_hull(b, &of_b)) return general_distance(a, b);
  Vec shared;
  if ((of_a.edges > 2 || of_b.edges > 2) && bounds_gap(&of_a, vec(0, 0), &of_b) < 0 &&
      find_shared_point(a, b, &shared))
    return (ClosestPoints){0, shared, shared};
  Separation s;
  return LIKELY(hulls_distance(&of_a, &of_b, &s)) ? hulls_closest_points(&of_a, &of_b, &s)
                                                  : general_distance(a, b);
}
