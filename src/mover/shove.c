#include "shove.h"

#include "depenetrate.h"
#include "responses.h"
#include "slide.h"

/* A shove ends after this many changes of velocity. */
enum { MAX_SHOVES = 256 };

/* Velocities here are in lengths of the pusher's move, whose direction is `heading`. */
typedef struct {
  Vec heading;
  double speed, tolerance;
} Velocity;

INLINE Vec velocity_vec(Velocity v) { return vec_times(v.heading, v.speed); }

/* The pusher's velocity, less what the world blocks. */
static Velocity slid_velocity(Mover *m, Vec heading) {
  if (!contacts_closing(m, heading, 0)) return (Velocity){heading, 1, 0};
  SlideDirection dir = contacts_slide_direction(m, heading);
  bool slides = dir.is_open && dir.contact->response != GEOM2D_STOP;
  return (Velocity){dir.tangent, slides ? dir.progress : 0, dir.contact->sector.tolerance};
}

/* The mover's velocity as the pusher sees it, which is zero if they are the same up to rounding. */
static Velocity relative_velocity(Velocity v, Vec heading) {
  Vec apart = vec_sub(velocity_vec(v), heading);
  double speed = vec_length(apart), error = v.tolerance * greater(v.speed, 1);
  return speed > error ? (Velocity){span_unit(span_of(apart)), speed, error / speed}
                       : (Velocity){heading, 0, 0};
}

static bool keeps_clear(Mover *relative, Velocity v, Vec heading) {
  Velocity seen = relative_velocity(v, heading);
  return seen.speed == 0 || !contacts_closing(relative, seen.heading, seen.tolerance);
}

/* The slowest velocity along a face of the world that keeps ahead of a face of the pusher. */
static bool find_squeeze(Mover *m, Mover *relative, Vec heading, Velocity *best) {
  best->speed = HUGE_VAL;
  for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
    for (const Contact *p = contacts_begin(relative); p < contacts_end(relative); p++)
      for (unsigned sides = 0; sides < 4; sides++) {
        Vec tangent = contact_tangent(c, (SectorSide)(sides & 1)),
            normal = contact_normal(p, (SectorSide)(sides >> 1));
        double gain = vec_dot(tangent, normal), needed = vec_dot(heading, normal);
        if (gain <= c->sector.tolerance + p->sector.tolerance || needed <= 0) continue;
        Velocity v = {tangent, needed / gain, c->sector.tolerance};
        if (v.speed < best->speed && keeps_clear(relative, v, heading) &&
            !contacts_closing(m, tangent, v.tolerance))
          *best = v;
      }
  return best->speed < HUGE_VAL;
}

/* How far the mover can go along the faces that it touches before one may have ended or turned. */
static double steady_run(const Mover *m, Vec heading) {
  double run = HUGE_VAL;
  for (const Contact *c = contacts_begin(m); c < contacts_end(m); c++) {
    if (contact_passes(c) || c->overlapping) continue;
    for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++) {
      if (!normals_agree(contact_tangent(c, side), heading, sqrt(c->sector.tolerance))) continue;
      const Obstacle *o = contact_obstacle(m, c);
      double flat = contact_run(m, c, side);
      if (flat > 2 * o->rounding) run = lesser(run, flat);
      else if (o->radius > 0) run = lesser(run, o->radius / 32);
    }
  }
  return run;
}

/* Casts a mover at a velocity while the pusher goes a distance, and returns how much of that passed
 * before it was blocked. `move` is where that takes it. */
static double cast_for(Mover *m, Velocity v, double distance, Vec move) {
  Vec from = m->position;
  SlideDirection dir;
  if (v.speed == 0 ||
      !mover_cast_onto(m, (PathSegment){vec_add(from, move), v.heading, v.tolerance}, &dir))
    return distance;
  return clamp(vec_dot(vec_sub(m->position, from), v.heading) / v.speed, 0, distance);
}

/* Takes both frames on at one velocity, as far as the next change of contacts, and returns how far
 * the pusher went. A mover that keeps pace goes by a share of the very same vector. */
static double shove_steadily(Mover *m, Mover *relative, Velocity v, Vec by, double left) {
  Velocity seen = relative_velocity(v, span_unit(span_of(by)));
  double distance = left, length = lesser(vec_length(by), DBL_MAX);
  if (v.speed > 0 && seen.speed > 0)
    distance = lesser(distance, lesser(steady_run(m, v.heading) / v.speed,
                                       steady_run(relative, seen.heading) / seen.speed));
  Vec from = relative->position;
  distance = cast_for(relative, seen, distance, vec_times(velocity_vec(seen), distance));
  Vec move =
      seen.speed == 0 ? vec_times(by, distance / length) : vec_times(velocity_vec(v), distance);
  double passed = cast_for(m, v, distance, move);
  if (passed < distance && seen.speed > 0)
    mover_put(relative, vec_step(from, velocity_vec(seen), passed));
  return passed;
}

INTERNAL Shove mover_shove(Mover *m, Mover *relative, Vec by, const WalkSettings *settings,
                           bool solid) {
  Shove shove = {false, false};
  Vec heading = span_unit(span_of(by));
  double left = lesser(vec_length(by), DBL_MAX);
  mover_stay(relative, vec(0, 0));
  for (int i = 0; i < MAX_SHOVES && left > 0; i++) {
    contacts_gather(relative, relative->position);
    SlideDirection footing;
    bool rides = settings && find_footing(relative, settings, &footing);
    if (!solid && !rides) break;
    Velocity v = {heading, 0, 0};
    if (rides || !keeps_clear(relative, v, heading)) {
      if (!shove.touched) mover_stay(m, vec(0, 0));
      shove.touched = true;
      contacts_gather(m, m->position);
      v = slid_velocity(m, heading);
      if (!keeps_clear(relative, v, heading) &&
          !(solid && find_squeeze(m, relative, heading, &v))) {
        shove.stuck = solid;
        break;
      }
    }
    left -= shove_steadily(m, relative, v, by, left);
  }
  return shove;
}
