/* Two shapes in the space of moves: the curves on which they are in contact, and the pairs of
 * pieces that rule a move out. Only the mover may have a radius. */
#ifndef GEOM2D_VERB_MINKOWSKI_H
#define GEOM2D_VERB_MINKOWSKI_H

#include "../shape/simplicity.h"
#include "distance.h"
#include "minkowski_curves.h"

/* A piece of each shape, in scaled coordinates. */
typedef struct {
  Span own, other;
} Clash;

typedef struct {
  const Shape *mover, *fixed;
  double scale, radius;
  List curves;
  Clash clash; /* the last one found, which often rules out the next move too */
  bool has_clash;
  int64_t budget; /* roughly, of pairs of pieces that may still be looked at */
} Minkowski;

INLINE Span scaled_piece(const Minkowski *c, Piece p) {
  return span(vec_times(p.a, c->scale), vec_times(p.b, c->scale));
}

/* Whether each piece has the inside on the same side all along. */
INLINE bool has_one_inside(const Shape *s) {
  return s->kind == RECT ||
         (s->kind == POLYGON && (s->outline->made_convex || polygon_is_simple(s)));
}

/* Whether one side of a piece is the shape's inside, judged at the piece's middle. */
static bool side_is_inside(const Minkowski *c, const Shape *s, Piece piece, Vec normal) {
  Vec beside = vec_step(box_centre(piece_bounds(piece)), normal, HAIR / c->scale);
  return has_one_inside(s) && vec_is_finite(beside) && shape_encloses(s, beside);
}

typedef struct {
  double low, high; /* curves are listed if their shortest move is in (low, high] */
} Band;

INLINE bool band_takes(Band band, const Curve *curve) {
  Vec foot = curve_foot(curve);
  double length2 = vec_dot(foot, foot);
  return length2 > band.low * fabs(band.low) && length2 <= band.high * band.high;
}

/* A vertex with its two neighbours, in scaled coordinates. */
typedef struct {
  Vec at, before, after;
} Corner;

/* A corner can rest on a side of an edge if both its neighbours keep to that side. `way` is 1 if
 * the corner is the mover's, and -1 if the edge is. */
INLINE void add_sliding(Minkowski *c, Band band, Corner corner, Piece edge, int way) {
  Span u = scaled_piece(c, edge);
  Vec along = span_vec(u);
  double first = vec_cross(along, vec_sub(corner.before, corner.at)),
         second = vec_cross(along, vec_sub(corner.after, corner.at));
  double level = 0x1p-50 * vec_max_norm(along);
  for (int side = -1; side <= 1; side += 2) {
    if (lesser(first * side, second * side) < -level || vec_is_zero(along)) continue;
    Curve curve =
        offset_curve(vec_times(vec_sub(u.from, corner.at), way),
                     vec_times(vec_sub(u.to, corner.at), way), span_unit(u), side * way, c->radius);
    if (band_takes(band, &curve) &&
        !side_is_inside(c, way > 0 ? c->fixed : c->mover, edge, vec_times(curve.normal, way)))
      LIST_PUSH(&c->curves, Curve, curve);
  }
}

/* Whether a corner of the fixed shape points into it, so that nothing can roll round it. */
static bool is_hollow(const Minkowski *c, Corner corner) {
  if (!has_one_inside(c->fixed) || vec_equal(corner.before, corner.at) ||
      vec_equal(corner.after, corner.at))
    return false;
  Vec out =
      vec_add(span_unit(span(corner.before, corner.at)), span_unit(span(corner.after, corner.at)));
  return vec_max_norm(out) > 0x1p-4 &&
         shape_encloses(c->fixed, vec_times(vec_step(corner.at, out, 16 * HAIR), 1 / c->scale));
}

/* The corners that belong to piece i: its start, and the end of a chain. */
static int piece_corners(const Minkowski *c, const Shape *s, uint32_t i, Corner corners[2]) {
  Span own = scaled_piece(c, shape_piece(s, i));
  uint32_t previous = shape_previous_piece(s, i);
  corners[0] = (Corner){
      own.from, previous == NONE ? own.from : scaled_piece(c, shape_piece(s, previous)).from,
      own.to};
  corners[1] = (Corner){own.to, own.from, own.to};
  return 1 + (ends_chain(s, i) && !span_is_zero(own));
}

/* Adds the curves in a band, unless the budget runs out. */
static void list_curves(Minkowski *c, Band band) {
  double margin = (band.high + c->radius) / c->scale;
  Scan outer, inner;
  scan_box(&outer, c->mover, box_grown(shape_bounds(c->fixed), margin));
  for (Piece p; c->budget > 0 && scan_next(&outer, &p);) {
    Corner own[2], other[2];
    int own_count = piece_corners(c, c->mover, outer.index, own);
    scan_piece(&inner, c->fixed, &p, margin);
    for (Piece q; scan_next(&inner, &q); c->budget -= 4) {
      for (int i = 0; i < own_count; i++) add_sliding(c, band, own[i], q, 1);
      for (int i = piece_corners(c, c->fixed, inner.index, other); i-- > 0;) {
        Curve round = circle_curve(vec_sub(other[i].at, own[0].at), c->radius);
        if (c->radius == 0) add_sliding(c, band, other[i], p, -1);
        else if (band_takes(band, &round) && !is_hollow(c, other[i]))
          LIST_PUSH(&c->curves, Curve, round);
      }
    }
  }
}

/* Whether two points are on opposite sides of a span, each by more than rounding. */
INLINE bool clearly_straddle(Span u, Vec p, Vec q) {
  Vec along = span_vec(u);
  double first = vec_cross(along, vec_sub(p, u.from)),
         second = vec_cross(along, vec_sub(q, u.from));
  return lesser(-lesser(first, second), greater(first, second)) > HAIR / 4 * vec_max_norm(along);
}

INLINE bool clashes_after(const Minkowski *c, Clash clash, Vec move) {
  Span own = span(vec_add(clash.own.from, move), vec_add(clash.own.to, move)), other = clash.other;
  if (c->radius == 0)
    return clearly_straddle(own, other.from, other.to) & clearly_straddle(other, own.from, own.to);
  Ruler ruler = ruler_of(piece_between(other.from, other.to), 1);
  return sqrt(ruler_distance2(&ruler, own.from)) < c->radius - HAIR / 4;
}

/* Looks for two pieces that clearly cross after a move, and leaves them in `clash`. */
static bool find_clash(Minkowski *c, Vec move) {
  c->budget -= 4;
  if (c->has_clash && clashes_after(c, c->clash, move)) return true;
  Vec by = vec_times(move, 1 / c->scale);
  double margin = shape_radius(c->mover);
  if (!vec_is_finite(by)) return false;
  Scan outer, inner;
  scan_box(&outer, c->mover, box_grown(box_moved(shape_bounds(c->fixed), vec_negated(by)), margin));
  for (Piece p; scan_next(&outer, &p); c->budget -= 2) {
    Box moved = box_moved(piece_bounds(p), by);
    /* A disc's nearest piece is its deepest, and rules out the most. */
    if (margin > 0 && shape_pieces(c->fixed) > SCAN_LIMIT) scan_near(&inner, c->fixed, moved);
    else scan_box(&inner, c->fixed, box_grown(moved, margin));
    scan_limit(&inner, margin);
    for (Piece q; scan_next(&inner, &q); c->budget--) {
      Clash clash = {scaled_piece(c, p), scaled_piece(c, q)};
      if (!clashes_after(c, clash, move)) continue;
      c->clash = clash;
      return c->has_clash = true;
    }
  }
  return false;
}

/* The moves at which the last clash goes on form a capsule or a parallelogram. This finds curves
 * that bound it, with their normals pointing out, and returns how many. */
static int clash_bounds(const Minkowski *c, Curve bounds[4]) {
  Span own = c->clash.own, other = c->clash.other;
  Vec corners[4] = {vec_sub(other.from, own.from), vec_sub(other.to, own.from),
                    vec_sub(other.to, own.to), vec_sub(other.from, own.to)};
  if (c->radius > 0) {
    for (int i = 0; i < 2; i++) bounds[i] = circle_curve(corners[i], c->radius);
    if (span_is_zero(other)) return 1;
    for (int i = 0; i < 2; i++)
      bounds[2 + i] = offset_curve(corners[0], corners[1], span_unit(other), 2 * i - 1, c->radius);
    return 4;
  }
  Vec directions[2] = {span_unit(other), span_unit(span_reversed(own))};
  int outside = vec_cross(directions[0], directions[1]) > 0 ? -1 : 1;
  for (int i = 0; i < 4; i++)
    bounds[i] = offset_curve(corners[i], corners[(i + 1) % 4], directions[i % 2],
                             i < 2 ? outside : -outside, 0);
  return 4;
}

#endif
