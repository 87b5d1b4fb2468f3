#include "occluder_set.h"

#include "../shape/chords.h"
#include "../verb/intersects.h"

#define ALL_DOUBLES ((Box){{-DBL_MAX, -DBL_MAX}, {DBL_MAX, DBL_MAX}})

INTERNAL void occluder_set_open(OccluderSet *set, Vec eye, const Shape *view, Scratch *scratch) {
  Box bounds = shape_bounds(view);
  set->eye = eye;
  set->view = (Box){box_clamp(ALL_DOUBLES, bounds.min), box_clamp(ALL_DOUBLES, bounds.max)};
  set->scale = normalizer(box_size(bounds));
  list_open(&set->occluders, scratch, sizeof(Occluder));
}

INTERNAL void occluder_set_add_piece(OccluderSet *set, Piece piece) {
  Vec eye = set->eye, ends[2] = {piece.a, piece.b};
  Scaled turn = cross_value(span(eye, piece.a), span(eye, piece.b));
  if (turn.value == 0) return;
  Occluder *o = list_reserve(&set->occluders, 1);
  o->a = ends[turn.value < 0];
  o->b = ends[turn.value > 0];
  o->start = span_pseudo_angle(span(eye, o->a));
  o->end = span_pseudo_angle(span(eye, o->b));
  bool wraps = o->a.y >= eye.y && o->b.y < eye.y;
  if (wraps ? o->start - o->end == FULL_TURN : o->end <= o->start) return; /* it spans no angle */
  ScaledVec u = scaled_span(span(o->a, o->b));
  Scaled factor = scaled_div(scaled(1), scaled_mul(scaled(set->scale), scaled_abs(turn)));
  const double most = 0x1p1020; /* so that a difference of two cannot overflow */
  o->inverse_depth = vec(clamp(unscaled(scaled_mul(u.y, factor)), -most, most),
                         clamp(-unscaled(scaled_mul(u.x, factor)), -most, most));
  o->at_eye = false;
  set->occluders.count++;
}

INTERNAL void occluder_set_add_box(OccluderSet *set, Box box) {
  Vec eye = set->eye;
  bool faces[] = {eye.y < box.min.y, box.max.x < eye.x, box.max.y < eye.y, eye.x < box.min.x};
  bool is_inside = box_covers(box, box_at(eye));
  for (uint32_t i = 0; i < 4; i++)
    if (faces[i] | is_inside)
      occluder_set_add_piece(set, piece_between(box_corner(box, i), box_corner(box, i + 1)));
}

/* A round outline as it is being turned into occluders. */
typedef struct {
  OccluderSet *set;
  double radius;
  bool is_outside; /* whether the eye is outside it */
  Rings vertices;
} RoundOccluder;

static void round_occluder_add_piece(RoundOccluder *round, Vec a, Vec b) {
  occluder_set_add_piece(round->set,
                         piece_between(box_clamp(ALL_DOUBLES, a), box_clamp(ALL_DOUBLES, b)));
}

/* Adds the chords of an arc of up to a quarter turn, between two unit directions. */
static void round_occluder_add_arc(RoundOccluder *round, Vec centre, Vec from, Vec to) {
  List *vertices = &round->vertices.vertices;
  vertices->count = 0;
  rings_add(&round->vertices, vec_step(centre, from, round->radius));
  rings_add_arc(&round->vertices, (Circle){centre, round->radius}, from, to);
  rings_add(&round->vertices, vec_step(centre, to, round->radius));
  const Vec *v = vertices->items;
  for (size_t i = 1; i < vertices->count; i++) round_occluder_add_piece(round, v[i - 1], v[i]);
}

/* Inserts a direction into a sorted array that spans the half turn about `axis`, if it is in that
 * half turn. Returns the new count. */
static int insert_direction(Vec *directions, int count, Vec axis, Vec direction) {
  if (vec_dot(axis, direction) <= 0) return count;
  int at = count - 1;
  directions[count] = directions[at];
  for (; at > 1 && vec_cross(axis, directions[at - 1]) > vec_cross(axis, direction); at--)
    directions[at] = directions[at - 1];
  directions[at] = direction;
  return count + 1;
}

/* Adds the half circle about a unit axis. Chords end at its point nearest the eye, so that none
 * cuts the eye off, and at the tangents from the eye, so that they cast the true shadow. */
static void round_occluder_add_cap(RoundOccluder *round, Vec centre, Vec axis) {
  Span e = span(centre, round->set->eye);
  Vec near = span_is_zero(e) ? axis : span_unit(e);
  Vec directions[6] = {vec_right(axis), axis, vec_left(axis)};
  int count = insert_direction(directions, 3, axis, near);
  if (round->is_outside) {
    Scaled length = span_length(e), power = point_gap_value(e, reach_of(round->radius));
    Vec middle = vec_times(near, unscaled(scaled_div(scaled(round->radius), length)));
    double sine = unscaled(scaled_div(scaled_sqrt(power), length));
    for (int side = -1; side <= 1; side += 2)
      count =
          insert_direction(directions, count, axis, vec_step(middle, vec_left(near), side * sine));
  }
  for (int i = 1; i < count; i++)
    if (!round->is_outside || vec_dot(vec_add(directions[i - 1], directions[i]), near) > 0)
      round_occluder_add_arc(round, centre, directions[i - 1], directions[i]);
}

INTERNAL void occluder_set_add_round(OccluderSet *set, const Shape *s, bool is_view) {
  Capsule c = shape_capsule(s);
  PointProjection near = piece_project_point(c.core, set->eye, reach_of(c.radius));
  RoundOccluder round;
  round.set = set;
  round.is_outside = near.clearance > 0 || (near.clearance == 0 && !is_view);
  /* Rounding the chords must not carry them past an eye that is all but on the outline. */
  double rounding = rounding_at(shape_magnitude(s));
  double margin = fabs(near.clearance) < rounding ? rounding : 0;
  round.radius = clamp(c.radius + (round.is_outside ? -margin : margin), c.radius / 2, DBL_MAX);
  rings_open(&round.vertices, set->occluders.scratch);
  bool is_long = !piece_is_point(c.core);
  Span along = is_long ? span(c.core.b, c.core.a) : near.away;
  Vec axis = span_is_zero(along) ? vec(1, 0) : span_unit(along), ends[2] = {c.core.a, c.core.b};
  for (int end = 0; end < 2; end++, axis = vec_negated(axis)) {
    round_occluder_add_cap(&round, ends[end], axis);
    Vec side = vec_left(axis);
    if (is_long)
      round_occluder_add_piece(&round, vec_step(ends[0], side, round.radius),
                               vec_step(ends[1], side, round.radius));
  }
  rings_close(&round.vertices);
}
