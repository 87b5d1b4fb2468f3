#include "curve.h"

/* Stands for the far side of a circle, where the tangent of half the angle is infinite. */
#define HALF_TURN 0x1p60

INTERNAL double arc_place(const Curve *c, Vec normal) {
  double sine = c->side * vec_cross(c->normal, normal), cosine = vec_dot(c->normal, normal);
  return clamp(cosine > 0 ? sine / (1 + cosine) : (1 - cosine) / sine, -HALF_TURN, HALF_TURN);
}

INTERNAL Vec curve_offset(const Curve *c, double place) {
  Vec along = vec_times(vec_left(c->normal), c->side);
  if (c->radius == 0) return vec_step(c->base, along, place);
  Vec normal = vec_step(vec_times(c->normal, 1 - place * place), along, 2 * place);
  return vec_step(c->base, normal, c->radius / (1 + place * place));
}

/* Cuts at the foot what lies between two places of a curve that leads left, and keeps what is not
 * before `c.at`. Returns where the next curve goes. */
static Curve *add_halves(Curve *next, Curve c, double low, double high) {
  double first = c.at;
  for (int side = 1; side >= -1; side -= 2) {
    c.side = side;
    c.at = greater(side > 0 ? low : -high, first);
    c.end = lesser(DBL_MAX, side > 0 ? high : -low); /* an infinite place means that it has ended */
    if (!(c.at <= c.end)) continue;
    c.distance = vec_length(curve_offset(&c, c.at));
    *next++ = c;
  }
  return next;
}

INTERNAL uint32_t corner_curves(const Obstacle *o, const Space *space, uint32_t face, Vec point,
                                Vec toward, Curve curves[MAX_CORNER_CURVES]) {
  const Face *faces = obstacle_faces(o, space), *own = &faces[face];
  Vec corner = vec_sub(own->from, point), along = vec_left(own->normal);
  Curve *next = curves;
  double depth = o->count ? -face_gap(own, space, point) : -HUGE_VAL;
  if (depth >= -o->rounding)
    next = add_halves(next, (Curve){vec_times(own->normal, depth), own->normal, 0, 1, 0, 0, 0},
                      vec_dot(corner, along),
                      vec_dot(vec_sub(faces[face_after(o, face)].from, point), along));
  if (o->radius == 0) return (uint32_t)(next - curves);

  /* From outside a circle, its far side starts where the tangents touch it. */
  double apart = vec_length(corner),
         first = sqrt(greater(apart - o->radius, 0) / (apart + o->radius));
  if (apart > o->rounding) toward = vec_negated(span_unit(span_of(corner)));
  Curve arc = {corner, toward, o->radius, 1, first, 0, 0};
  double low = o->count ? arc_place(&arc, faces[face_before(o, face)].normal) : -HALF_TURN;
  double high = o->count ? arc_place(&arc, own->normal) : HALF_TURN;
  if (low > high) next = add_halves(next, arc, -HALF_TURN, high); /* it spans the far side */
  next = add_halves(next, arc, low, low > high ? HALF_TURN : high);
  return (uint32_t)(next - curves);
}

/* The least place on a curve that has been offered, of those after `at`. */
typedef struct {
  const Curve *curve;
  double place;
} NextPlace;

INLINE void offer_place(NextPlace *next, double place) {
  if (place > next->curve->at && place < next->place) next->place = place;
}

/* With the line that is some distance from the curve's base along a unit normal. */
static void cross_line(NextPlace *next, Vec normal, double distance) {
  const Curve *c = next->curve;
  if (c->radius == 0) {
    offer_place(next, distance / (c->side * vec_cross(c->normal, normal)));
    return;
  }
  double cosine = distance / c->radius;
  if (!(fabs(cosine) <= 1)) return;
  Vec middle = vec_times(normal, cosine);
  double sine = sqrt((1 - cosine) * (1 + cosine));
  offer_place(next, arc_place(c, vec_step(middle, vec_left(normal), sine)));
  offer_place(next, arc_place(c, vec_step(middle, vec_left(normal), -sine)));
}

/* With a circle whose centre is given from the curve's base. Two circles cross on their radical
 * line. No length is squared, so none overflows. */
static void cross_circle(NextPlace *next, Vec centre, double radius) {
  const Curve *c = next->curve;
  if (c->radius == 0) {
    double height = fabs(vec_dot(c->normal, centre)),
           middle = c->side * vec_cross(c->normal, centre);
    if (!(height <= radius)) return;
    double half_chord = sqrt(radius - height) * sqrt(radius + height);
    offer_place(next, middle - half_chord);
    offer_place(next, middle + half_chord);
  } else if (!vec_is_zero(centre) && vec_is_finite(centre)) {
    double apart = vec_length(centre);
    cross_line(next, span_unit(span_of(centre)),
               (apart + (c->radius - radius) * ((c->radius + radius) / apart)) / 2);
  }
}

INTERNAL double curve_next_crossing(const Curve *c, Vec point, const Obstacle *o,
                                    const Space *space, double depth) {
  NextPlace next = {c, HUGE_VAL};
  const Face *faces = obstacle_faces(o, space);
  for (const Face *face = faces; face < faces + o->count; face++)
    cross_line(&next, face->normal,
               -face_gap(face, space, point) - vec_dot(face->normal, c->base) - depth);
  for (uint32_t i = 0; o->radius > 0 && (i == 0 || i < o->count); i++)
    cross_circle(&next, vec_sub(vec_sub(faces[i].from, point), c->base), o->radius - depth);
  return next.place;
}

/* Between two crossings, a curve is on one side throughout, so its middle tells which. */
INTERNAL bool curve_clip(Curve *c, Vec point, const Obstacle *o, const Space *space, double depth) {
  for (double to; c->at < c->end; c->at = to) {
    to = lesser(curve_next_crossing(c, point, o, space, depth), c->end);
    Vec middle = vec_add(point, curve_offset(c, c->at / 2 + to / 2));
    if (obstacle_nearest(o, space, middle).gap >= -depth) continue;
    c->end = to;
    return true;
  }
  return false;
}
