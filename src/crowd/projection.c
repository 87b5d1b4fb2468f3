/* The steps that are nearest to the wanted ones and overlap nothing, as in Maury and Venel's model
 * of a crowd. Each constraint is taken to be linear: two units may close their gap along the line
 * between their centres, and no more. That errs on the safe side, so none passes through another.
 *
 * It is solved by projected Gauss-Seidel. A Link keeps the sum of its corrections, so a later pass
 * can take back what proves too much. A few passes leave a deep crowd a little compressed. */
#include "crowd.h"

ALWAYS_INLINE void project_link(Link *l, Unit *units) {
  Vec a = units[l->a].step, b = units[l->b].step;
  double more = maximum(vec_dot(vec_sub(a, b), l->normal) - l->gap, -l->push);
  l->push += more;
  units[l->a].step = vec_step(a, l->normal, -more * l->share);
  units[l->b].step = vec_step(b, l->normal, more * (1 - l->share));
}

/* A link mostly shares a unit with the one before, and would wait for its result. So this takes
 * from a few distant parts of the list by turns. */
static void project_links(Link *links, size_t count, Unit *units) {
  enum { PARTS = 4 };
  size_t part = count / PARTS;
  for (size_t i = 0; i < part; i++)
    for (size_t k = 0; k < PARTS; k++) project_link(&links[k * part + i], units);
  for (size_t i = PARTS * part; i < count; i++) project_link(&links[i], units);
}

ALWAYS_INLINE void project_walls(const NearWalls *walls, Unit *u) {
  Vec gone = vec_sub(u->position, walls->start);
  for (const HalfPlane *p = walls->planes; p < walls->planes + walls->count; p++) {
    double depth = -p->gap - vec_dot(vec_add(gone, u->step), p->normal);
    u->step = vec_step(u->step, p->normal, positive(depth));
  }
}

INTERNAL void crowd_project(Crowd *crowd) {
  Unit *units = crowd->units;
  for (int pass = 0; pass < PROJECTION_PASSES; pass++) {
    project_links(crowd->links.items, crowd->links.count, units);
    for (const NearWalls *w = crowd->walls.items, *end = w + crowd->walls.count; w < end; w++)
      project_walls(w, &units[w->unit]);
  }
}
