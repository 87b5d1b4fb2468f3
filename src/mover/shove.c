#include "shove.h"

#include "cast.h"
#include "depenetrate.h"

/* The pusher's speed counts as 1. `run` is how far the heading holds good. */
typedef struct {
  Vec heading;
  double speed, tolerance, run;
} Velocity;

/* The velocities of a mover and of its image. They differ by the pusher's. */
typedef struct {
  Velocity own, image;
} Pace;

/* Its `run` is what is left of the pusher's move, which is the difference of rounded positions. */
static Velocity pusher_velocity(const Mover *m, const Mover *image) {
  Vec left = vec_sub(image->position, m->position);
  double run = lesser(vec_length(left), DBL_MAX);
  if (run == 0) return (Velocity){left, 1, 1, 0};
  return (Velocity){span_unit(span_of(left)), 1, CAST_SHARE * image->rounding / run, run};
}

static Velocity along_face(const Mover *m, const Contact *c, SectorSide side) {
  const Obstacle *o = contact_obstacle(m, c);
  double flat = contact_run(m, c, side);
  return (Velocity){contact_tangent(c, side), 0, c->sector.tolerance,
                    flat > o->rounding ? flat : greater(ARC_STRIDE * o->radius, o->rounding)};
}

/* Gives two headings the speeds at which they differ by the pusher's, and takes that pace if it is
 * slower than the best so far and leads into nothing. */
static void try_pace(Mover *m, Mover *image, Vec heading, Pace pace, Pace *best) {
  double across = vec_cross(pace.own.heading, pace.image.heading);
  if (fabs(across) <= pace.own.tolerance + pace.image.tolerance) return;
  pace.own.speed = vec_cross(heading, pace.image.heading) / across;
  pace.image.speed = vec_cross(heading, pace.own.heading) / across;
  if (pace.own.speed > 0 && pace.own.speed < best->own.speed && pace.image.speed >= 0 &&
      !contacts_closing(m, pace.own.heading, pace.own.tolerance) &&
      !contacts_closing(image, pace.image.heading, pace.image.tolerance))
    *best = pace;
}

/* Tries the paces at which the image slides along a face of the pusher. The mover slides along one
 * of the world or, if it `slips`, may also go straight away from the pusher's. */
static void find_slide(Mover *m, Mover *image, Vec heading, bool slips, Pace *best) {
  for (Contact *p = contacts_begin(image); p < contacts_end(image); p++)
    for (SectorSide face = RIGHT_SIDE; face <= LEFT_SIDE; face++) {
      if (!contact_blocks(image, p, vec_negated(heading))) continue;
      Velocity along = along_face(image, p, face);
      Velocity away = {contact_normal(p, face), 0, along.tolerance, HUGE_VAL};
      if (slips) try_pace(m, image, heading, (Pace){away, along}, best);
      for (Contact *c = contacts_begin(m); c < contacts_end(m); c++)
        for (SectorSide side = RIGHT_SIDE; side <= LEFT_SIDE; side++)
          if (contact_blocks(m, c, heading))
            try_pace(m, image, heading, (Pace){along_face(m, c, side), along}, best);
    }
}

INLINE Pace pace_at_rest(Velocity pusher) {
  return (Pace){.image = {vec_negated(pusher.heading), 1, pusher.tolerance, pusher.run}};
}

/* For a mover that the pusher `presses` on or else carries. One that `clings` keeps pace if it can.
 * Otherwise it slides as slowly as it can, but is left behind rather than outrun a pusher that only
 * carries it. If there is no way, its speed is infinite. */
static Pace choose_pace(Mover *m, Mover *image, Velocity pusher, bool presses, bool clings) {
  contacts_gather(m, image->position);
  const Contact *wall = contacts_closing(m, pusher.heading, pusher.tolerance);
  Pace best = {.own = pusher};
  if (!wall && clings) return best;
  if (wall && presses) best.own.speed = HUGE_VAL;
  if (presses || wall->response != GEOM2D_STOP)
    find_slide(m, image, pusher.heading, !clings, &best);
  return presses || best.own.speed < pusher.speed ? best : pace_at_rest(pusher);
}

/* Casts a mover at a velocity for a time, and returns how much of that passed before it was
 * blocked. One that is to go all the way to `other` is aimed at that very position. */
static double cast_for(Mover *m, Velocity v, double time, const Mover *other, bool goes_to_other) {
  Vec from = m->position;
  Vec goal = goes_to_other ? other->position : vec_step(from, v.heading, v.speed * time);
  SlideDirection dir;
  if (v.speed == 0 || !mover_cast_onto(m, (PathSegment){goal, v.heading, v.tolerance}, &dir))
    return time;
  return clamp(vec_dot(vec_sub(m->position, from), v.heading) / v.speed, 0, time);
}

/* Takes both on at one pace until their contacts may change, and returns whether they have met. */
static bool go_at_pace(Mover *m, Mover *image, Pace pace, double left) {
  double time = left;
  if (pace.own.speed > 0) time = lesser(time, pace.own.run / pace.own.speed);
  if (pace.image.speed > 0) time = lesser(time, pace.image.run / pace.image.speed);
  Vec from = image->position;
  time = cast_for(image, pace.image, time, m, pace.own.speed == 0);
  double passed = cast_for(m, pace.own, time, image, pace.image.speed == 0 && time == left);
  if (passed < time)
    mover_put(image, vec_step(from, pace.image.heading, pace.image.speed * passed));
  return passed == left;
}

static Shove follow_pusher(Mover *m, Mover *image, Grip grip) {
  Shove shove = UNTOUCHED;
  for (int i = 0; i < MAX_SHOVES; i++) {
    Velocity pusher = pusher_velocity(m, image);
    contacts_gather(image, m->position);
    SlideDirection held = {0};
    bool rides = grip.carries && find_footing(image, grip.carries, &held);
    Contact *presses =
        grip.pushes ? contacts_closing(image, vec_negated(pusher.heading), pusher.tolerance) : NULL;
    Pace pace = pace_at_rest(pusher);
    if (rides || presses) {
      if (shove == UNTOUCHED && !m->kin) mover_stay(m, vec(0, 0));
      shove = SHOVED;
      mover_snap_to_face(image, rides ? held.contact : presses, held.side);
      pusher = pusher_velocity(m, image);
      pace = choose_pace(m, image, pusher, presses, rides || grip.drags);
    }
    if (pace.own.speed == HUGE_VAL) return pusher.run > image->rounding ? STUCK : SHOVED;
    if ((pace.own.speed == 0 && !grip.pushes) || go_at_pace(m, image, pace, pusher.run))
      return shove;
  }
  return STUCK;
}

INTERNAL Shove mover_shove(Mover *m, Mover *image, Grip grip) {
  Vec start = m->position, image_start = image->position;
  if (!vec_is_finite(vec_sub(image_start, start))) return UNTOUCHED;
  Shove shove = follow_pusher(m, image, grip);
  if (shove != STUCK || !(grip.carries || grip.drags)) return shove;
  mover_put(m, start);
  mover_put(image, image_start);
  return follow_pusher(m, image, (Grip){.pushes = grip.pushes}) == STUCK ? STUCK : SHOVED;
}
