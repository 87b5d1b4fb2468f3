#include "occluder_set.h"

#include "../shape/chords.h"
#include "../verb/intersects.h"

INTERNAL void occluder_set_open(OccluderSet *set, Vec eye, const Shape *view, Scratch *scratch) {
  Box bounds = shape_bounds(view);
  set->eye = eye;
  set->view = box_within(bounds, ALL_DOUBLES);
  set->scale = normalizer(box_size(bounds));
  set->unit = scaled_div(scaled(1), scaled(set->scale));
  list_open(&set->occluders, scratch, sizeof(Occluder));
}

/* A vertex, with its angle and its squared distance from the eye. */
typedef struct {
  Vec at;
  double angle, distance2;
} SeenVertex;

ALWAYS_INLINE void see_vertex(SeenVertex *seen, const OccluderSet *set, Vec at) {
  Vec offset = vec_times(vec_sub(at, set->eye), set->scale);
  *seen = (SeenVertex){at, span_pseudo_angle(span(set->eye, at)), vec_dot(offset, offset)};
}

OUT_OF_LINE Vec extreme_inverse_depth(Vec a, Vec b, Scaled factor) {
  const double most = 0x1p1020; /* so that a difference of two cannot overflow */
  ScaledVec u = scaled_span(span(a, b));
  return vec(clamp(unscaled(scaled_mul(u.y, factor)), -most, most),
             clamp(-unscaled(scaled_mul(u.x, factor)), -most, most));
}

/* Adds an occluder, for which there is room. Returns false if its ends are in the wrong order.
 *
 * The spans from the eye to the ends of a short, far piece are nearly parallel. So the cross
 * product is taken with the piece itself, which gives the same number with less cancellation. */
ALWAYS_INLINE bool add_occluder(OccluderSet *set, const SeenVertex *a, const SeenVertex *b) {
  Span along = span(a->at, b->at);
  Scaled turn = cross_value(span(set->eye, a->at), along);
  if (!LIKELY(turn.value > 0)) return turn.value == 0;
  bool wraps = (a->at.y >= set->eye.y) & (b->at.y < set->eye.y);
  if (wraps ? a->angle - b->angle == FULL_TURN : b->angle <= a->angle)
    return true; /* it spans no angle */
  Scaled factor = scaled_div(set->unit, turn);
  Vec u = span_vec(along);
  Vec inverse_depth = LIKELY(factor.exponent == 0 && vec_max_norm(u) < 0x1p160)
                          ? vec_times(vec_right(u), factor.value)
                          : extreme_inverse_depth(a->at, b->at, factor);
  ((Occluder *)set->occluders.items)[set->occluders.count++] = (Occluder){
      a->at, b->at, a->angle, b->angle, inverse_depth, greater(a->distance2, b->distance2), false};
  return true;
}

/* The angles all but always tell which end of a piece comes first. */
INTERNAL void occluder_set_add_chain(OccluderSet *set, const Vec *vertices, size_t count) {
  list_reserve(&set->occluders, count - 1);
  SeenVertex ends[2];
  see_vertex(&ends[0], set, vertices[0]);
  for (size_t i = 1; i < count; i++) {
    see_vertex(&ends[i % 2], set, vertices[i]);
    size_t first = ends[1].angle < ends[0].angle;
    while (!add_occluder(set, &ends[first], &ends[1 - first])) first = 1 - first;
  }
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
  Vec *v = vertices->items;
  bool may_overflow = !(vec_max_norm(centre) + round->radius < DBL_MAX / 2);
  for (size_t i = 0; may_overflow && i < vertices->count; i++) v[i] = box_clamp(ALL_DOUBLES, v[i]);
  occluder_set_add_chain(round->set, v, vertices->count);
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

/* Whether an arc is evidently out of sight of an eye outside its circle. The arc holds no tangent
 * point but at its ends. */
static bool arc_faces_away(Vec from, Vec to, Vec near, double sine) {
  Vec sum = vec_add(from, to);
  return vec_dot(near, sum) <= 0 || fabs(vec_cross(near, sum)) > 2 * sine;
}

/* Adds the half circle about a unit axis. Chords end at its point nearest the eye, so that none
 * cuts the eye off, and at the tangents from the eye, so that they cast the true shadow. */
static void round_occluder_add_cap(RoundOccluder *round, Vec centre, Vec axis) {
  Span e = span(centre, round->set->eye);
  Vec near = span_is_zero(e) ? axis : span_unit(e);
  Vec directions[6] = {vec_right(axis), axis, vec_left(axis)};
  int count = insert_direction(directions, 3, axis, near);
  double sine = 1; /* of the angle from `near` to a tangent point */
  if (round->is_outside) {
    Scaled length = span_length(e), power = point_gap_value(e, reach_of(round->radius));
    Vec middle = vec_times(near, unscaled(scaled_div(scaled(round->radius), length)));
    sine = unscaled(scaled_div(scaled_sqrt(power), length));
    for (int side = -1; side <= 1; side += 2)
      count =
          insert_direction(directions, count, axis, vec_step(middle, vec_left(near), side * sine));
  }
  for (int i = 1; i < count; i++) {
    Vec from = directions[i - 1], to = directions[i];
    if (!vec_equal(from, to) && !(round->is_outside && arc_faces_away(from, to, near, sine)))
      round_occluder_add_arc(round, centre, from, to);
  }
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
