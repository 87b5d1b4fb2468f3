#include "crowd.h"

static void cut_step(Crowd *crowd, Unit *u, Vec normal, double by) {
  u->step = ++u->cuts > K_CUTS ? vec(0, 0) : vec_step(vec_sub(u->end, u->position), normal, -by);
  u->end = crowd_step_end(crowd, u);
}

INTERNAL void crowd_back_off(Crowd *crowd) {
  Unit *units = crowd->units;
  for (Unit *u = units; u < units + crowd->count; u++) u->cuts = 0;
  for (bool again = true; again;) {
    again = false;
    for (const Link *l = crowd->links.items, *end = l + crowd->links.count; l < end; l++) {
      Unit *a = &units[l->a], *b = &units[l->b];
      double excess = l->least - length_of(vec_sub(b->end, a->end));
      if (excess <= 0) continue;
      double by_a = greater(vec_dot(vec_sub(a->end, a->position), l->normal), 0), by_b = greater(-vec_dot(vec_sub(b->end, b->position), l->normal), 0);
      double share = by_a + by_b > 0 ? lesser((K_OVER * excess + K_MARG * lesser(a->radius, b->radius)) / (by_a + by_b), 1) : 0;
      if (by_a > 0 || by_b <= 0) cut_step(crowd, a, l->normal, by_a * share);
      if (by_b > 0 || by_a <= 0) cut_step(crowd, b, l->normal, -by_b * share);
      again = true;
    }
  }
}
