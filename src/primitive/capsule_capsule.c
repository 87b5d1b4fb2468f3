#include "capsule_capsule.h"

/* The error of a computed place, as a share of the largest input: a few times that of the
 * values in staged.h. A place at a shoulder may be computed this far off both of the parts that
 * join there. */
#define CAPSULE_INTERSECTION_ERROR 0x1p-42

/* The side to the right of a core, or the cap at its second end. Reversing the core gives
 * the rest. */
typedef struct {
  Capsule of;
  bool is_cap;
  Vec unit; /* along the core, or zero */
} OutlinePart;

typedef struct {
  Piece *places;
  int count;
  int part[MAX_CAPSULE_INTERSECTIONS];        /* of the first outline */
  double progress[MAX_CAPSULE_INTERSECTIONS]; /* along that part */
  double error;
} CapsuleIntersections;

/* The parts in turning order. A circle has only number 1. */
static OutlinePart outline_part(Capsule c, int number) {
  if (number >= 2) c.core = piece_between(c.core.b, c.core.a);
  Vec unit = piece_is_point(c.core) ? vec(0, 0) : span_unit(piece_span(c.core));
  return (OutlinePart){c, number % 2, unit};
}

/* The point of a part's side that is level with a point. */
static Vec beside(const OutlinePart *part, Vec point) {
  return vec_step(point, vec_right(part->unit), part->of.radius);
}

/* Whether a point on a part's whole line or circle is on the part, give or take an error. */
static bool part_spans(const OutlinePart *part, Vec point, double error) {
  double past_end = vec_dot(vec_sub(point, part->of.core.b), part->unit);
  if (part->is_cap) return past_end >= -error;
  return past_end <= error && vec_dot(vec_sub(point, part->of.core.a), part->unit) >= -error;
}

static int caps_meet(const OutlinePart *p, const OutlinePart *q, Vec points[2]) {
  Circle a = {p->of.core.b, p->of.radius}, b = {q->of.core.b, q->of.radius};
  return vec_equal(a.centre, b.centre) ? 0 : circles_cuts(a, b, points);
}

static int side_meets_cap(const OutlinePart *side, const OutlinePart *cap, Vec points[2]) {
  Line core = piece_line(side->of.core);
  Vec centre = cap->of.core.b;
  double shift = -side->of.radius, radius = cap->of.radius;
  Scaled top = shifted_height(core, centre, (Reach){shift, -radius, 0});
  Scaled bottom = shifted_height(core, centre, (Reach){shift, radius, 0});
  if (top.value < 0 || bottom.value > 0) return 0;
  Chord chord = {scaled_sqrt(scaled_abs(scaled_mul(top, bottom))),
                 scaled_negated(shifted_height(core, centre, reach_of(shift))),
                 span_length2(core.along)};
  points[0] = chord_point(&chord, centre, core.along, ENTRY);
  points[1] = chord_point(&chord, centre, core.along, EXIT);
  return chord.half_chord.value == 0 ? 1 : 2;
}

/* Zero if the start of p's side is on the line of q's side, for parallel cores. In general, it is
 * the shifted_height of the start of p's core over the line on which that core would have to lie
 * for the sides to coincide. `alike` is 1 if the cores point the same way, and -1 if not. */
static Scaled sides_offset(const OutlinePart *p, const OutlinePart *q, int alike) {
  return shifted_height(piece_line(q->of.core), p->of.core.a,
                        (Reach){-q->of.radius, alike * p->of.radius, 0});
}

/* Finds where the lines of two sides cross, and returns 1, or 0 if they do not. Along p, that is
 * where p's core crosses the line of sides_offset, plus p's radius times tan(angle / 2). Neither
 * term cancels, however nearly parallel the sides are. */
static int sides_cross(const OutlinePart *p, const OutlinePart *q, Vec *point) {
  Span u = piece_span(p->of.core), v = piece_span(q->of.core);
  Scaled turn = cross_value(u, v), dot = dot_value(u, v), length = span_length(u);
  if (turn.value == 0) return 0;
  int alike = dot.value < 0 ? -1 : 1;
  double run = unscaled(scaled_div(scaled_mul(sides_offset(p, q, alike), length), turn));
  double tangent =
      unscaled(scaled_div(turn, scaled_add(scaled_mul(length, span_length(v)), scaled_abs(dot))));
  *point = vec_step(beside(p, p->of.core.a), p->unit, run + alike * p->of.radius * tangent);
  return vec_is_finite(*point);
}

/* Finds the overlap that two sides share, if it has any length. */
static bool sides_overlap(const OutlinePart *p, const OutlinePart *q, Piece *shared) {
  Piece own = p->of.core, other = q->of.core;
  Span u = piece_span(own), v = piece_span(other);
  int alike = dot_sign(u, v);
  if (cross_sign(u, v) != 0 || sides_offset(p, q, alike).value != 0) return false;
  Vec first = alike > 0 ? other.a : other.b, last = alike > 0 ? other.b : other.a;
  *shared = piece_between(dot_sign(u, span(own.a, first)) > 0 ? beside(q, first) : beside(p, own.a),
                          dot_sign(u, span(last, own.b)) > 0 ? beside(q, last) : beside(p, own.b));
  return dot_sign(u, span(own.a, last)) > 0 && dot_sign(u, span(first, own.b)) > 0;
}

/* Puts a place on the part with that number into its position in the list. */
static void capsule_intersections_insert(CapsuleIntersections *m, const OutlinePart *part,
                                         int number, Piece place) {
  Vec way = part->is_cap ? vec_left(part->unit) : part->unit;
  double progress = vec_dot(vec_sub(place.a, part->of.core.b), way);
  int at = m->count++;
  ASSERT(at < MAX_CAPSULE_INTERSECTIONS);
  for (; at > 0 &&
         (m->part[at - 1] == number ? m->progress[at - 1] > progress : m->part[at - 1] > number);
       at--) {
    m->places[at] = m->places[at - 1];
    m->part[at] = m->part[at - 1];
    m->progress[at] = m->progress[at - 1];
  }
  m->places[at] = place;
  m->part[at] = number;
  m->progress[at] = progress;
}

static bool capsule_intersections_include(const CapsuleIntersections *m, Vec point) {
  Reach reach = reach_of(2 * m->error);
  Piece place = piece_between(point, point);
  for (int i = 0; i < m->count; i++)
    if (pieces_within(&m->places[i], &place, &reach)) return true;
  return false;
}

static void intersect_outline_parts(CapsuleIntersections *m, const OutlinePart *p, int number,
                                    const OutlinePart *q) {
  Vec points[2];
  int count = p->is_cap && q->is_cap ? caps_meet(p, q, points)
              : p->is_cap            ? side_meets_cap(q, p, points)
              : q->is_cap            ? side_meets_cap(p, q, points)
                                     : sides_cross(p, q, points);
  for (int i = 0; i < count; i++)
    if (part_spans(p, points[i], m->error) && part_spans(q, points[i], m->error) &&
        !capsule_intersections_include(m, points[i]))
      capsule_intersections_insert(m, p, number, piece_between(points[i], points[i]));
}

static double capsule_magnitude(Capsule c) {
  return greater(box_magnitude(piece_bounds(c.core)), c.radius);
}

static Piece piece_times(Piece p, double k) {
  return piece_between(vec_times(p.a, k), vec_times(p.b, k));
}

INTERNAL int capsules_intersections(Capsule a, Capsule b, Piece places[MAX_CAPSULE_INTERSECTIONS]) {
  double magnitude = greater(capsule_magnitude(a), capsule_magnitude(b));
  double scale = magnitude > 0x1p1020 ? 0x1p-4 : 1; /* so that no difference overflows */
  CapsuleIntersections m = {.places = places,
                            .error = magnitude * scale * CAPSULE_INTERSECTION_ERROR + SMALLEST};
  OutlinePart own[4], other[4];
  for (int i = 0; i < 4; i++) {
    own[i] = outline_part((Capsule){piece_times(a.core, scale), a.radius * scale}, i);
    other[i] = outline_part((Capsule){piece_times(b.core, scale), b.radius * scale}, i);
  }
  bool own_is_long = !vec_is_zero(own[0].unit), other_is_long = !vec_is_zero(other[0].unit);
  /* Overlaps go first, so that the points at their ends are left out. */
  Piece shared;
  for (int i = 0; i < 4 && own_is_long && other_is_long; i += 2)
    for (int j = 0; j < 4; j += 2)
      if (sides_overlap(&own[i], &other[j], &shared))
        capsule_intersections_insert(&m, &own[i], i, shared);
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++)
      if ((own_is_long || i == 1) && (other_is_long || j == 1))
        intersect_outline_parts(&m, &own[i], i, &other[j]);
  for (int i = 0; i < m.count; i++) places[i] = piece_times(places[i], 1 / scale);
  return m.count;
}
