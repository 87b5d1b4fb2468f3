/* The walls around an eye: pieces, chords of circles, and the sides of the view. */
#ifndef GEOM2D_WORLD_SIGHT_H
#define GEOM2D_WORLD_SIGHT_H

#include "../core/shape/scan.h"
#include "envelope.h"

typedef struct {
  Vec eye;
  Box view;
  Scaled unit; /* about the view's size */
  List walls;
} Sight;

INLINE double bearing_to(Vec eye, Vec p) {
  Vec v = vec_sub(p, eye);
  return bearing_of(LIKELY(vec_max_norm(v) < 0x1p1022) ? v : span_unit(span(eye, p)));
}

/* A piece in line with the eye hides nothing, and is left out. */
static void add_wall(Sight *sight, Vec a, Vec b) {
  Vec eye = sight->eye;
  Scaled turn = cross_value(span(eye, a), span(eye, b));
  if (turn.value == 0) return;
  Vec ends[2] = {a, b};
  Wall *w = list_reserve(&sight->walls, 1);
  w->a = ends[turn.value < 0];
  w->b = ends[turn.value > 0];
  w->start = bearing_to(eye, w->a);
  w->end = bearing_to(eye, w->b);
  bool wraps = w->a.y >= eye.y && w->b.y < eye.y;
  if (wraps ? w->start - w->end == FULL_TURN : w->end <= w->start) return; /* too thin to tell */
  ScaledVec u = scaled_span(span(w->a, w->b));
  Scaled factor = scaled_div(sight->unit, scaled_abs(turn));
  w->nearness = vec(clamp(unscaled(scaled_mul(u.y, factor)), -0x1p1020, 0x1p1020),
                    clamp(-unscaled(scaled_mul(u.x, factor)), -0x1p1020, 0x1p1020));
  w->blinds = false;
  sight->walls.count++;
}

/* A chord is within 0.5% of the radius if the cosine of its angle is above this. */
#define FLAT_ENOUGH 0.9802

/* Adds an arc of less than half a turn between two unit directions, as chords. */
static void add_arc(Sight *sight, Circle c, Vec from, Vec to) {
  if (vec_dot(from, to) < FLAT_ENOUGH) {
    Vec middle = span_unit(span_of(vec_add(from, to)));
    add_arc(sight, c, from, middle);
    add_arc(sight, c, middle, to);
    return;
  }
  Vec a = vec_step(c.centre, from, c.radius), b = vec_step(c.centre, to, c.radius);
  if (vec_is_finite(a) && vec_is_finite(b)) add_wall(sight, a, b);
}

/* The chords start from the point nearest the eye, so that it stays on its side of them. From
 * outside they end at the tangents, and the shadow is exact. */
static void add_circle(Sight *sight, Circle c) {
  Span e = span(c.centre, sight->eye);
  Scaled outside = point_gap_value(e, reach_of(c.radius));
  if (outside.value == 0) return;
  /* Rounding the chords must not carry them past an eye that is all but on the circle. */
  double rounding = 0x1p-48 * greater(vec_max_norm(c.centre), c.radius);
  if (fabs(unscaled(point_clearance(e, reach_of(c.radius)))) < rounding) {
    c.radius = clamp(c.radius - sign_of(outside.value) * rounding, c.radius / 2, DBL_MAX);
    outside = point_gap_value(e, reach_of(c.radius));
  }
  Vec near = span_is_zero(e) ? vec(1, 0) : span_unit(e);
  if (outside.value < 0) {
    for (int i = 0; i < 4; i++, near = vec_left(near)) add_arc(sight, c, near, vec_left(near));
    return;
  }
  double cosine = unscaled(scaled_div(scaled(c.radius), span_length(e)));
  double sine = unscaled(scaled_div(scaled_sqrt(outside), span_length(e)));
  for (int side = -1; side <= 1; side += 2)
    add_arc(sight, c, near, vec_step(vec_times(near, cosine), vec_left(near), side * sine));
}

static void add_shape(Sight *sight, const Shape *s) {
  if (shape_radius(s) > 0) {
    add_circle(sight, s->circle);
    return;
  }
  Scan scan;
  scan_box(&scan, s, sight->view);
  for (Piece piece; scan_next(&scan, &piece);) add_wall(sight, piece.a, piece.b);
}

/* A side of the view that the eye is on shuts out half of all directions. */
static void add_view(Sight *sight) {
  Vec along = {1, 0}, eye = sight->eye;
  for (uint32_t i = 0; i < 4; i++, along = vec_left(along)) {
    Vec a = box_corner(sight->view, i);
    if (i % 2 ? a.x != eye.x : a.y != eye.y) add_wall(sight, a, box_corner(sight->view, i + 1));
    else
      LIST_PUSH(&sight->walls, Wall,
                (Wall){eye, eye, bearing_of(vec_negated(along)), bearing_of(along), {0, 0}, true});
  }
}

#endif
