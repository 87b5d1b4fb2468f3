#include "../mover/depenetrate.h"
#include "../mover/slide.h"
#include "crowd.h"

static void open_unit(Mover *m, Crowd *crowd, const Unit *u, Shape *body) {
  *body = *query_shape(crowd->query, u->id);
  body->points[0] = u->position;
  mover_open_as_item(m, u->id, body, crowd->query);
}

static bool has_wall_near(const Crowd *crowd, const Unit *u) {
  const Query *q = crowd->query;
  double reach = u->radius + u->limit;
  Box box = box_grown(box_at(u->position), reach + rounding_at(vec_max_norm(u->position) + reach));
  Search search;
  search_box(&search, query_tree(q), box, q->mask);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;)
    if (!is_in_crowd(q, id) && shape_clearance(query_shape(q, id), box) != CLEAR_OUTSIDE)
      return true;
  return false;
}

static void list_planes(Crowd *crowd, Unit *u, Mover *m) {
  Box reach = box_grown(box_at(u->position), u->limit);
  if (!box_covers(m->region, reach)) mover_broad_phase(m, reach);
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    Obstacle *o = (Obstacle *)m->obstacles.items + i;
    o->clear = HUGE_VAL;
    if (o->piece == INSIDE || !mask_passes(m->query, o->id)) continue;
    Feature near = obstacle_nearest(mover_obstacle(m, i), &m->space, u->position);
    o->away = near.normal;
    o->clear = near.gap;
    u->clearance = lesser(u->clearance, near.gap - 2 * o->rounding);
  }
  Obstacle *all = m->obstacles.items, *end = all + m->obstacles.count;
  while (u->planes < MAX_WALL_PLANES) {
    Obstacle *nearest = NULL;
    for (Obstacle *o = all; o < end; o++)
      if (o->clear < u->limit &&
          (!nearest || o->clear < nearest->clear ||
           (o->clear == nearest->clear && obstacle_order(m, o) < obstacle_order(m, nearest))))
        nearest = o;
    if (!nearest) return;
    double gap = nearest->clear;
    Vec normal = nearest->away;
    nearest->clear = HUGE_VAL;
    if (!obstacle_blocks(m, (uint32_t)(nearest - all))) continue;
    LIST_PUSH(&crowd->planes, WallPlane, (WallPlane){normal, greater(gap, 0)});
    u->planes++;
    for (Obstacle *o = all; o < end; o++)
      if (o->clear < u->limit &&
          obstacle_depth_along(o, &m->space, u->position, normal) <= 2 * o->rounding - gap)
        o->clear = HUGE_VAL;
  }
}

INTERNAL void crowd_find_walls(Crowd *crowd, Unit *u) {
  u->clearance = HUGE_VAL;
  if (!has_wall_near(crowd, u)) return;
  Mover m;
  Shape body;
  open_unit(&m, crowd, u, &body);
  u->first_plane = (uint32_t)crowd->planes.count;
  mover_broad_phase(&m, box_grown(box_at(u->position), u->limit));
  mover_stay(&m, vec(0, 0));
  if (m.kin) u->clearance = 0;
  if (m.is_embedded && !vec_is_zero(m.out)) {
    u->heading = m.out;
    u->speed = u->limit;
    u->step = vec_times(m.out, u->limit);
  } else {
    list_planes(crowd, u, &m);
  }
  mover_close(&m);
  if (u->planes) LIST_PUSH(&crowd->walled, uint32_t, (uint32_t)(u - crowd->units));
}

INTERNAL Vec crowd_step_end(Crowd *crowd, const Unit *u) {
  Vec end = vec_add(u->position, u->step);
  if (LIKELY(u->clearance == HUGE_VAL) || vec_is_zero(u->step) ||
      length_of(vec_sub(end, unit_start(crowd, u))) < u->clearance)
    return end;
  Mover m;
  Shape body;
  open_unit(&m, crowd, u, &body);
  mover_stay(&m, u->step);
  mover_slide(&m, u->step);
  mover_close(&m);
  return m.position;
}
