/* The step that each unit would like, and how much it minds being pushed off it.
 *
 * A unit turns aside from those that it is closing on. While it is slowed it also bears right, and
 * goes along with any sideways drift, so that opposed crowds sort themselves into lanes or a
 * roundabout. Nearly all turning is in proportion to its *headway*: the share of its wish that its
 * last step made good. So a blocked unit just leans on what is ahead, and a crowd can come to rest.
 *
 * Bearing right and going with a drift feed on themselves. So they need *discord*: neighbours whose
 * wishes differ from the unit's own, or that are pressed into it. Those that march together go
 * straight.
 *
 * Two streams that meet in a door push equally hard, and would stay there. So a unit is heavy if
 * many round it are *oncoming*. Whoever gets a little ahead then ploughs through, and others
 * follow.
 *
 * A unit with a wall on its right is heavy too; walls.c sees to that.
 *
 * Every measure here is a ratio, so nothing depends on the unit of length or the frame rate. */
#include "crowd.h"

/* Any direction, for two units with one centre. It differs from pair to pair, so a heap opens. */
OUT_OF_LINE Vec parting_normal(NearPair pair) {
  uint32_t bits = mix_bits((uint64_t)pair.a << 32 | pair.b);
  return span_unit(span_of(vec((bits & 0xffff) - 32767.5, (bits >> 16) - 32767.5)));
}

/* As clamp, with no branch. */
ALWAYS_INLINE double within(double x, double low, double high) {
  return minimum(maximum(x, low), high);
}

ALWAYS_INLINE void notice(Unit *u, Vec toward, double turn, double opposition, double discord) {
  u->turn += turn * positive(vec_dot(u->heading, toward)) * (u->headway + NUDGE);
  u->oncoming += opposition;
  u->discord += discord;
}

/* Lets two units notice each other, and writes their Link. Until all pairs have met, its `push` and
 * its `share` hold the masses of a and of b, but for what is oncoming. */
ALWAYS_INLINE void meet(Unit *a, Unit *b, NearPair pair, Link *link) {
  Vec apart = vec_sub(b->position, a->position);
  double distance = vec_length(apart), radii = a->radius + b->radius, gap = distance - radii;
  Vec normal = LIKELY(distance > 0) ? vec_over(apart, distance) : parting_normal(pair);
  double speeds = a->speed + b->speed;
  double per_radii = 1 / (radii + DBL_MIN), per_speeds = 1 / (speeds + DBL_MIN);
  double pace_a = a->speed * per_speeds, pace_b = b->speed * per_speeds;

  /* Both go by their relative wish, so they pass on the same side. A left turn is positive. */
  Vec closing = vec_sub(vec_times(a->heading, pace_a), vec_times(b->heading, pace_b));
  double nearness = within(1 - gap * per_radii * (1 / SIGHT), 0, 1);
  double side = within(SIDE_GAIN * vec_cross(normal, closing) - RIGHT_OF_WAY, -1, 1);
  double turn = SIDESTEP * side * positive(vec_dot(normal, closing)) * nearness;
  double opposition = positive(-vec_dot(a->heading, b->heading)) * nearness;
  double discord =
      vec_dot(closing, closing) * nearness + positive(-gap * per_radii) * (1 / MAX_OVERLAP);
  notice(a, normal, turn, opposition, discord);
  notice(b, vec_negated(normal), turn, opposition, discord);

  /* One that stands stops dead in each substep, and so drags on a walker more the shorter those
   * are. It is lighter to match. */
  double standing = within(STANDING_MASS * speeds * per_radii, DBL_EPSILON, 1);
  *link = (Link){.a = pair.a,
                 .b = pair.b,
                 .normal = normal,
                 .gap = gap,
                 .push = a->radius * per_radii * (pace_a + standing),
                 .share = b->radius * per_radii * (pace_b + standing),
                 .least = minimum(distance, radii - MAX_OVERLAP * minimum(a->radius, b->radius))};
}

ALWAYS_INLINE void choose_step(Unit *u) {
  if (u->speed == 0 || !u->has_company) {
    u->step = vec_times(u->heading, u->speed);
    return;
  }
  double drift = within(vec_cross(u->heading, u->step) / u->speed, -1, 1);
  drift /= 1 + OUTNUMBERED_MASS * u->oncoming; /* at the edge of a lane it would only shake */
  double sway = u->headway * minimum(DISCORD_GAIN * u->discord, 1);
  double turn = u->turn + sway * (GO_WITH_DRIFT * drift - BEAR_RIGHT * (1 - u->headway));
  Vec turned = vec_step(u->heading, vec_left(u->heading), turn);
  Vec wanted = vec_times(turned, u->speed / square_root(1 + turn * turn));
  double blend = minimum(u->speed / (INERTIA * u->radius), 1);
  u->step = no_longer_than(vec_step(u->step, vec_sub(wanted, u->step), blend), u->speed);
}

/* What a unit's mass is multiplied by, for a wall on its right and for those that are oncoming. */
INLINE double mass_factor(const Unit *u) {
  return u->priority * (1 + OUTNUMBERED_MASS * u->oncoming * u->oncoming);
}

INTERNAL void crowd_steer(Crowd *crowd) {
  Unit *units = crowd->units, *end = units + crowd->count;
  for (Unit *u = units; u < end; u++) {
    u->headway = u->speed > 0 ? within(vec_dot(u->step, u->heading) / u->speed, 0, 1) : 0;
    u->turn = u->oncoming = u->discord = 0;
  }
  crowd->links.count = 0;
  Link *links = list_reserve(&crowd->links, crowd->pairs.count), *next = links;
  for (const NearPair *p = crowd->pairs.items, *last = p + crowd->pairs.count; p < last; p++) {
    Unit *a = &units[p->a], *b = &units[p->b];
    meet(a, b, *p, next);
    next += next->gap < a->reach + b->reach;
  }
  crowd->links.count = (size_t)(next - links);
  for (Unit *u = units; u < end; u++) choose_step(u);
  for (Link *l = links; l < next; l++) {
    double mass_a = l->push * mass_factor(&units[l->a]),
           mass_b = l->share * mass_factor(&units[l->b]);
    l->share = mass_b / (mass_a + mass_b + DBL_MIN);
    l->push = 0;
  }
}
