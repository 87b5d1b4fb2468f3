#include "crowd.h"

static void cut_step(Crowd *crowd, Unit *u) {
  u->step = ++u->cuts > K_CUTS ? vec(0, 0) : vec_times(u->step, 0.5);
  u->end = crowd_step_end(crowd, u);
}

INTERNAL void crowd_back_off(Crowd *crowd) {
  Unit *units = crowd->units;
  for (Unit *u = units; u < units + crowd->count; u++) u->cuts = 0;
  for (bool again = true; again;) {
    again = false;
    for (const Link *l = crowd->links.items, *end = l + crowd->links.count; l < end; l++) {
      Unit *a = &units[l->a], *b = &units[l->b];
      if (length_of(vec_sub(b->end, a->end)) >= l->least) continue;
      double by_a = vec_dot(vec_sub(a->end, a->position), l->normal),
             by_b = -vec_dot(vec_sub(b->end, b->position), l->normal);
      if (by_a > 0 || by_b <= 0) cut_step(crowd, a);
      if (by_b > 0 || by_a <= 0) cut_step(crowd, b);
      again = true;
    }
  }
}
