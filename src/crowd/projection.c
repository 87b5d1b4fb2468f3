#include "crowd.h"

INTERNAL void crowd_project(Crowd *crowd) {
  Unit *units = crowd->units;
  for (int pass = 0; pass < K_PASSES; pass++) {
    for (Link *l = crowd->links.items, *end = l + crowd->links.count; l < end; l++) {
      Unit *a = &units[l->a], *b = &units[l->b];
      double excess =
          greater(vec_dot(vec_sub(a->step, b->step), l->normal) - l->room, -l->push * K_ACC);
      l->push += excess;
      double own = excess * l->share;
      a->step = vec_step(a->step, l->normal, -own);
      b->step = vec_step(b->step, l->normal, excess - own);
    }
    for (const uint32_t *i = crowd->walled.items, *end = i + crowd->walled.count; i < end; i++) {
      Unit *u = &units[*i];
      Vec gone = vec_sub(u->position, unit_start(crowd, u));
      for (const WallPlane *p = (WallPlane *)crowd->planes.items + u->first_plane,
                           *last = p + u->planes;
           p < last; p++)
        u->step = vec_step(u->step, p->normal,
                           greater(-p->level - vec_dot(vec_add(gone, u->step), p->normal), 0));
    }
  }
  for (Unit *u = units; u < units + crowd->count; u++) u->step = no_longer_than(u->step, u->limit);
}
