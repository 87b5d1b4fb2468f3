#include "crowd.h"

static Vec parting_normal(NearPair p) {
  uint32_t h = mix_bits((uint64_t)p.a << 32 | p.b);
  Vec v = vec((h & 0xffff) - 32767.5, (h >> 16) - 32767.5);
  return vec_over(v, length_of(v));
}

ALWAYS_INLINE void notice(Unit *u, const Unit *other, Vec normal, double gap, double side) {
  double ahead = vec_dot(u->heading, normal);
  if (ahead <= 0 || gap >= 2 * u->radius) return;
  double along = vec_dot(u->heading, other->heading);
  double near = lesser(1 - gap / (2 * u->radius), 1);
  double slower = clamp(K_SL0 - along * other->speed / u->speed, 0, 1);
  u->turn += side * near * slower * ahead;
  u->oncoming += greater(-along, 0) * near;
}

INTERNAL void crowd_steer(Crowd *crowd) {
  Unit *units = crowd->units, *end = units + crowd->count;
  for (Unit *u = units; u < end; u++) u->turn = u->oncoming = 0;
  crowd->links.count = 0;
  Link *links = list_reserve(&crowd->links, crowd->pairs.count), *link = links;
  for (const NearPair *p = crowd->pairs.items, *last = p + crowd->pairs.count; p < last; p++) {
    Unit *a = &units[p->a], *b = &units[p->b];
    Vec apart = vec_sub(b->position, a->position);
    double distance = length_of(apart), sum = a->radius + b->radius, gap = distance - sum;
    Vec normal = distance > 0 ? vec_over(apart, distance) : parting_normal(*p);
    Vec closing = vec_sub(vec_times(a->heading, a->speed), vec_times(b->heading, b->speed));
    if (vec_dot(closing, normal) > 0) {
      double offset = vec_cross(closing, apart) / length_of(closing) / sum;
      double side = -clamp(offset * K_GAIN + K_BIAS, -1, 1) * greater(1 - offset * offset, 0);
      notice(a, b, normal, gap, side);
      notice(b, a, vec_negated(normal), gap, side);
    }
    if (gap >= a->limit + b->limit) continue;
    *link++ = (Link){p->a, p->b, normal, gap < 0 ? gap * K_BETA : gap, 0, lesser(distance, sum - MAX_OVERLAP * lesser(a->radius, b->radius)), 0};
  }
  crowd->links.count = (size_t)(link - links);
  for (Unit *u = units; u < end; u++) {
    double f = u->speed > 0 && u->has_company ? clamp(vec_dot(u->step, u->heading) / u->speed, 0, 1) : 1;
    double turn = clamp(u->turn * K_TURN * (K_F0 + (1 - K_F0) * f) - K_RIGHT * f * (1 - f) + (u->speed > 0 ? K_DRIFT * f * vec_cross(u->heading, u->step) / u->speed : 0), -K_MAXTURN, K_MAXTURN);
    Vec want = vec_times(vec_step(u->heading, vec_left(u->heading), turn), u->speed / square_root(1 + turn * turn));
    double blend = u->has_company ? lesser(u->speed / u->radius * K_BLEND, 1) : 1;
    u->step = no_longer_than(vec_step(u->step, vec_sub(want, u->step), blend), u->speed);
    u->oncoming = 1 + K_HEAVY * u->oncoming * u->oncoming;
  }
  for (Link *l = links; l < link; l++) {
    Unit *a = &units[l->a], *b = &units[l->b];
    double ratio = a->radius / b->radius;
    double s = a->speed + b->speed, k = K_STAND * s * s / (a->radius + b->radius);
    double keen = s > 0 ? (a->speed + k) / (b->speed + k) : 1;
    double lead = K_LEAD * greater(vec_dot(a->heading, b->heading), 0) * vec_dot(vec_add(a->heading, b->heading), l->normal) / 2;
    l->share = 1 / (1 + ratio * keen * (1 - lead) / (1 + lead) * a->oncoming / b->oncoming);
  }
}
