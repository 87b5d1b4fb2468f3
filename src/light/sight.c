#include "sight.h"

#include "../shape/chords.h"
#include "../verb/intersects.h"

#define ALL_DOUBLES ((Box){{-DBL_MAX, -DBL_MAX}, {DBL_MAX, DBL_MAX}})

INTERNAL void sight_open(Sight *sight, Vec eye, const Shape *view, Scratch *scratch) {
  Box bounds = shape_bounds(view);
  sight->eye = eye;
  sight->view = (Box){box_clamp(ALL_DOUBLES, bounds.min), box_clamp(ALL_DOUBLES, bounds.max)};
  sight->scale = normalizer(box_size(bounds));
  list_open(&sight->walls, scratch, sizeof(Wall));
}

INTERNAL void sight_add_piece(Sight *sight, Piece piece) {
  Vec eye = sight->eye, ends[2] = {piece.a, piece.b};
  Scaled turn = cross_value(span(eye, piece.a), span(eye, piece.b));
  if (turn.value == 0) return;
  Wall *w = list_reserve(&sight->walls, 1);
  w->a = ends[turn.value < 0];
  w->b = ends[turn.value > 0];
  w->start = span_bearing(span(eye, w->a));
  w->end = span_bearing(span(eye, w->b));
  bool wraps = w->a.y >= eye.y && w->b.y < eye.y;
  if (wraps ? w->start - w->end == FULL_TURN : w->end <= w->start) return; /* too thin to tell */
  ScaledVec u = scaled_span(span(w->a, w->b));
  Scaled factor = scaled_div(scaled(1), scaled_mul(scaled(sight->scale), scaled_abs(turn)));
  const double most = 0x1p1020; /* so that a difference of two cannot overflow */
  w->nearness = vec(clamp(unscaled(scaled_mul(u.y, factor)), -most, most),
                    clamp(-unscaled(scaled_mul(u.x, factor)), -most, most));
  w->blinds = false;
  sight->walls.count++;
}

INTERNAL void sight_add_box(Sight *sight, Box box) {
  Vec eye = sight->eye;
  bool faces[] = {eye.y < box.min.y, box.max.x < eye.x, box.max.y < eye.y, eye.x < box.min.x};
  bool is_inside = box_covers(box, box_at(eye));
  for (uint32_t i = 0; i < 4; i++)
    if (faces[i] | is_inside)
      sight_add_piece(sight, piece_between(box_corner(box, i), box_corner(box, i + 1)));
}

/* A round outline as it is being turned into walls. */
typedef struct {
  Sight *sight;
  double radius;
  bool is_outside; /* the eye is */
  Rings vertices;
} RoundWall;

static void round_wall_add_piece(RoundWall *round, Vec a, Vec b) {
  sight_add_piece(round->sight,
                  piece_between(box_clamp(ALL_DOUBLES, a), box_clamp(ALL_DOUBLES, b)));
}

/* Adds the chords of an arc of up to a quarter turn, between two unit directions. */
static void round_wall_add_arc(RoundWall *round, Vec centre, Vec from, Vec to) {
  List *vertices = &round->vertices.vertices;
  vertices->count = 0;
  rings_add(&round->vertices, vec_step(centre, from, round->radius));
  rings_add_arc(&round->vertices, (Circle){centre, round->radius}, from, to);
  rings_add(&round->vertices, vec_step(centre, to, round->radius));
  const Vec *v = vertices->items;
  for (size_t i = 1; i < vertices->count; i++) round_wall_add_piece(round, v[i - 1], v[i]);
}

/* Puts a direction into its place among those of a half turn about `axis`, if it is one of them. */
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
static void round_wall_add_cap(RoundWall *round, Vec centre, Vec axis) {
  Span e = span(centre, round->sight->eye);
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
      round_wall_add_arc(round, centre, directions[i - 1], directions[i]);
}

INTERNAL void sight_add_round(Sight *sight, const Shape *s, bool is_view) {
  Capsule c = shape_capsule(s);
  PointProjection near = piece_project_point(c.core, sight->eye, reach_of(c.radius));
  RoundWall round;
  round.sight = sight;
  round.is_outside = near.clearance > 0 || (near.clearance == 0 && !is_view);
  /* Rounding the chords must not carry them past an eye that is all but on the outline. */
  double rounding = rounding_at(shape_magnitude(s));
  double room = fabs(near.clearance) < rounding ? rounding : 0;
  round.radius = clamp(c.radius + (round.is_outside ? -room : room), c.radius / 2, DBL_MAX);
  rings_open(&round.vertices, sight->walls.scratch);
  bool is_long = !piece_is_point(c.core);
  Span along = is_long ? span(c.core.b, c.core.a) : near.away;
  Vec axis = span_is_zero(along) ? vec(1, 0) : span_unit(along), ends[2] = {c.core.a, c.core.b};
  for (int end = 0; end < 2; end++, axis = vec_negated(axis)) {
    round_wall_add_cap(&round, ends[end], axis);
    Vec side = vec_left(axis);
    if (is_long)
      round_wall_add_piece(&round, vec_step(ends[0], side, round.radius),
                           vec_step(ends[1], side, round.radius));
  }
  rings_close(&round.vertices);
}
