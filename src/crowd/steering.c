#include "crowd.h"

/* Any direction, for two units with one centre. It differs from pair to pair, so a heap opens. */
OUT_OF_LINE Vec parting_normal(NearPair pair) {
  uint32_t bits = mix_bits((uint64_t)pair.a << 32 | pair.b);
  return span_unit(span_of(vec((bits & 0xffff) - 32767.5, (bits >> 16) - 32767.5)));
}

ALWAYS_INLINE void notice(Unit *u, Vec toward, double turn, double opposition) {
  double ahead = positive(vec_dot(u->heading, toward));
  u->turn += turn * ahead;
  u->oncoming += opposition * minimum(K_AHEAD * ahead, 1);
}

ALWAYS_INLINE void meet(Unit *a, Unit *b, NearPair pair, Link *link) {
  Vec apart = vec_sub(b->position, a->position);
  double distance = length_of(apart), radii = a->radius + b->radius, speeds = a->speed + b->speed;
  Vec normal = LIKELY(distance > 0) ? vec_over(apart, distance) : parting_normal(pair);
  double per_radii = 1 / (radii + DBL_MIN), per_speeds = 1 / (speeds + DBL_MIN);
  double pace_a = a->speed * per_speeds, pace_b = b->speed * per_speeds;
  double gap = distance - radii, nearness = minimum(positive(1 - gap * per_radii * (1 / SIGHT)), 1);

  Vec closing = vec_sub(vec_times(a->heading, pace_a), vec_times(b->heading, pace_b));
  double aside = vec_cross(normal, closing);
  double threat = positive(vec_dot(normal, closing) - K_WIDE * fabs(aside)) * nearness;
  double turn = threat * minimum(maximum(aside * K_GAIN - K_BIAS, -1), 1);
  double opposition = positive(-vec_dot(a->heading, b->heading)) * nearness;
  notice(a, normal, turn, opposition);
  notice(b, vec_negated(normal), turn, opposition);

  double idle = minimum(K_STAND * speeds * per_radii, 1) + 0x1p-30;
  *link = (Link){pair.a, pair.b, normal, gap, b->radius * per_radii * (pace_b + idle), a->radius * per_radii * (pace_a + idle),
                 minimum(distance, radii - MAX_OVERLAP * minimum(a->radius, b->radius))};
}

ALWAYS_INLINE void choose_step(Unit *u) {
  if (u->speed == 0 || !u->has_company) {
    u->step = vec_times(u->heading, u->speed);
    return;
  }
  double f = minimum(positive(vec_dot(u->step, u->heading) / u->speed), 1);
  double drift = minimum(maximum(vec_cross(u->heading, u->step) / u->speed, -1), 1);
  double turn = u->turn * K_TURN * (K_F0 + f) + f * (K_DRIFT * drift - K_RIGHT * (1 - f));
  Vec want = vec_times(vec_step(u->heading, vec_left(u->heading), turn), u->speed / square_root(1 + turn * turn));
  double blend = minimum(u->speed / u->radius * K_BLEND, 1);
  u->step = no_longer_than(vec_step(u->step, vec_sub(want, u->step), blend), u->speed);
}

INLINE double heft(const Unit *u) { return 1 + K_HEAVY * u->oncoming * u->oncoming; }

INTERNAL void crowd_steer(Crowd *crowd) {
  Unit *units = crowd->units, *end = units + crowd->count;
  for (Unit *u = units; u < end; u++) u->turn = u->oncoming = 0;
  crowd->links.count = 0;
  Link *links = list_reserve(&crowd->links, crowd->pairs.count), *link = links;
  for (const NearPair *p = crowd->pairs.items, *last = p + crowd->pairs.count; p < last; p++) {
    Unit *a = &units[p->a], *b = &units[p->b];
    meet(a, b, *p, link);
    link += link->gap < a->reach + b->reach;
  }
  crowd->links.count = (size_t)(link - links);
  for (Unit *u = units; u < end; u++) choose_step(u);
  for (Link *l = links; l < link; l++) {
    double a = l->push * heft(&units[l->a]), b = l->share * heft(&units[l->b]);
    l->share = b / (a + b);
    l->push = 0;
  }
}
