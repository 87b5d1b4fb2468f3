#include "chords.h"

#include "angle.h"

/* A little over a quarter turn, so that a rounded right angle can still be one step. */
#define WIDEST_STEP 1.6

/* A chord of angle a strays by 1 - cos(a / 2), which is under a^2 / 8. Tangents stray by that over
 * cos(a / 2). */
INTERNAL ArcFlattening flattening_within(double error, bool outside) {
  error = lesser(error, 1);
  return (ArcFlattening){lesser(sqrt(8 * (outside ? error / (1 + error) : error)), WIDEST_STEP),
                         outside};
}

/* Arcs are divided by a stand-in for the angle, which needs no trigonometry. The direction at
 * `turn` has tan(angle / 2) = 6 turn / (12 - turn^2), which is a Pade approximant. It lies on
 * the circle whatever the turn, and its true angle grows a little more slowly than the turn
 * does: by under 0.3% within an eighth of a full turn. So equal steps are all but equal, and
 * never too wide. */
static Vec direction_at(Vec middle, double turn) {
  double rise = 6 * turn, run = 12 - turn * turn, scale = 1 / (run * run + rise * rise);
  return vec_step(vec_times(middle, (run * run - rise * rise) * scale), vec_left(middle),
                  2 * rise * run * scale);
}

/* Both terms point along the middle, and they do not vanish together. */
ALWAYS_INLINE Vec arc_middle(Arc arc) {
  return span_unit(
      span_of(vec_add(vec_add(arc.from, arc.to), vec_right(vec_sub(arc.to, arc.from)))));
}

/* The turn that direction_at takes from an arc's middle to its end. */
static double turn_to_end(Vec middle, Vec end) {
  double tangent = vec_cross(middle, end) / (1 + vec_dot(middle, end));
  return 4 * tangent / (1 + sqrt(1 + tangent * tangent * (4.0 / 3)));
}

static double steps_across(double half_turn, ArcFlattening flattening) {
  double steps = ceil(2 * fabs(half_turn) / flattening.step);
  return steps >= 1 ? steps : 1;
}

/* An arc of more than WIDEST_STEP is halved, which keeps its steps even. This is about its cosine.
 */
#define WIDE_COSINE (-0.03)

static bool arc_is_wide(Arc arc) { return vec_dot(arc.from, arc.to) < WIDE_COSINE; }

INLINE ArcDivision division_about(Vec middle, Vec end, ArcFlattening flattening) {
  double half_turn = turn_to_end(middle, end), steps = steps_across(half_turn, flattening);
  return (ArcDivision){middle, half_turn / steps, steps};
}

INTERNAL void arc_divide(ArcDivision *out, const Arc *arc, ArcFlattening flattening) {
  if (arc_is_plainly_one_step(*arc, flattening)) *out = (ArcDivision){.steps = 1};
  else if (arc_is_wide(*arc)) *out = (ArcDivision){.middle = arc_middle(*arc)};
  else *out = division_about(arc_middle(*arc), arc->to, flattening);
}

INTERNAL double arc_steps(Arc arc, ArcFlattening flattening) {
  ArcDivision division;
  arc_divide(&division, &arc, flattening);
  if (division.steps > 0) return division.steps;
  return arc_steps((Arc){arc.circle, arc.from, division.middle}, flattening) +
         arc_steps((Arc){arc.circle, division.middle, arc.to}, flattening);
}

static void add_on_circle(Rings *r, Circle c, Vec direction) {
  rings_add(r, vec_step(c.centre, direction, c.radius));
}

/* For an arc that is not wide, and may run either way. */
static void add_steps(Rings *r, const Arc *arc, const ArcDivision *division, bool outside) {
  ASSERT(division->steps <= MAX_COUNT);
  int steps = (int)division->steps;
  Circle circle = arc->circle;
  Vec middle = division->middle, last = arc->from,
      *out = list_reserve(&r->vertices, (size_t)steps - 1);
  double stride = division->stride;
  r->vertices.count += (size_t)steps - 1;
  for (int i = 1; i < steps; i++) {
    Vec next = direction_at(middle, stride * (2 * i - steps));
    *out++ = vec_step(circle.centre, outside ? tangents_meet(last, next) : next, circle.radius);
    last = next;
  }
  if (outside) add_on_circle(r, circle, tangents_meet(last, arc->to));
}

INTERNAL void rings_add_chords(Rings *r, const Arc *arc, const ArcDivision *division,
                               ArcFlattening flattening) {
  if (division->steps > 0) {
    add_steps(r, arc, division, flattening.outside);
    return;
  }
  Arc halves[2] = {{arc->circle, arc->from, division->middle},
                   {arc->circle, division->middle, arc->to}};
  ArcDivision divisions[2];
  for (int i = 0; i < 2; i++) arc_divide(&divisions[i], &halves[i], flattening);
  rings_add_chords(r, &halves[0], &divisions[0], flattening);
  if (!flattening.outside) add_on_circle(r, arc->circle, division->middle);
  rings_add_chords(r, &halves[1], &divisions[1], flattening);
}

static void add_narrow_arc(Rings *r, Arc arc, ArcFlattening chords) {
  ArcDivision division =
      division_about(span_unit(span_of(vec_add(arc.from, arc.to))), arc.to, chords);
  add_steps(r, &arc, &division, false);
}

INTERNAL void rings_add_arc(Rings *r, Circle c, Vec from, Vec to) {
  add_narrow_arc(r, (Arc){c, from, to}, flattening_within(CHORD_ERROR, false));
}

/* Adds half a turn leftward from a direction, without its last vertex. */
static void add_half_turn(Rings *r, Circle c, Vec from, ArcFlattening chords) {
  for (int quarter = 0; quarter < 2; quarter++, from = vec_left(from)) {
    add_on_circle(r, c, from);
    add_narrow_arc(r, (Arc){c, from, vec_left(from)}, chords);
  }
}

INTERNAL void rings_add_round_outline(Rings *r, const Shape *s, double error) {
  Piece core = single_piece(s);
  bool is_point = piece_is_point(core);
  Vec side = is_point ? vec(1, 0) : piece_normal(core, 1);
  for (int end = 0; end < 2; end++, side = vec_negated(side)) {
    Circle cap = {end ? core.b : core.a, shape_radius(s)};
    add_half_turn(r, cap, side, flattening_within(error, false));
    if (!is_point) add_on_circle(r, cap, vec_negated(side));
  }
}

INTERNAL void rings_add_shape(Rings *r, const Shape *s) {
  ASSERT(shape_is_bounded(s));
  if (kind_has_outline(s->kind)) {
    const Outline *o = s->outline;
    uint32_t first = (uint32_t)r->vertices.count;
    memcpy(list_reserve(&r->vertices, o->count), o->vertices, o->count * sizeof(Vec));
    r->vertices.count += o->count;
    for (uint32_t ring = 1; ring <= o->rings; ring++)
      LIST_PUSH(&r->ends, uint32_t, first + o->ring_starts[ring]);
    return;
  }
  if (shape_radius(s) > 0) {
    rings_add_round_outline(r, s, CHORD_ERROR);
  } else {
    for (uint32_t i = 0; i < shape_pieces(s); i++) rings_add(r, shape_piece(s, i).a);
    if (ends_chain(s, 0)) rings_add(r, single_piece(s).b);
  }
  rings_end_ring(r);
}

INTERNAL void rings_add_sector(Rings *r, Circle c, double angle, double spread) {
  ASSERT(spread >= 0);
  enum { CHORDS_IN_A_QUARTER = 8 }; /* 1 - cos(pi / 32) is just under CHORD_ERROR */
  bool is_whole = spread >= 4 * QUARTER_TURN;
  spread = lesser(spread, 4 * QUARTER_TURN);
  int chords = (int)greater(ceil(spread / QUARTER_TURN * CHORDS_IN_A_QUARTER), 1);
  Vec ahead = unit_at_angle(angle);
  if (!is_whole) rings_add(r, c.centre);
  for (int i = 0; i <= chords - is_whole; i++) {
    double turn = spread * ((double)i / chords - 0.5);
    add_on_circle(r, c, vec_turned(ahead, unit_at_angle(turn)));
  }
  rings_end_ring(r);
}
