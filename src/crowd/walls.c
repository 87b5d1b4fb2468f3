/* A unit among the walls. The mover makes each step that could touch one, so walls of every kind
 * act as they do for `move`. But the projection has to know of them too, or a crowd would press
 * units into a wall and have their steps cut. It gets a few half planes, from the mover's
 * obstacles.
 *
 * An obstacle is convex, so it lies behind its tangent at the point that is nearest to the unit.
 * One that is behind a nearer one's tangent gives none of its own. So a seam between tiles gives
 * none:
 *
 *               o   the unit
 *      ---------+-------------------------   A's tangent, which B is behind too
 *        A          .-'     '-.        B
 */
#include "../mover/depenetrate.h"
#include "../mover/slide.h"
#include "crowd.h"

/* `body` must outlive the mover. */
static void open_unit(Mover *m, Shape *body, const Crowd *crowd, const Unit *u) {
  *body = *query_shape(crowd->query, u->id);
  body->points[0] = u->position;
  mover_open_as_item(m, u->id, body, crowd->query);
}

static bool may_reach_wall(const Query *q, const Unit *u) {
  Box box = box_grown(box_at(u->position), u->radius + u->reach);
  Search search;
  search_box(&search, query_tree(q), box, q->mask);
  for (ItemId id; (id = next_masked(q, &search)) != NONE;)
    if (!is_in_crowd(q, id) && shape_clearance(query_shape(q, id), box) != CLEAR_OUTSIDE)
      return true;
  return false;
}

/* An obstacle that may give a half plane. */
typedef struct {
  HalfPlane plane;
  uint64_t order;
  uint32_t obstacle;
} Tangent;

/* Lists those that the unit could reach, and returns its clearance from all. */
static double list_tangents(Mover *m, const Unit *u, List *tangents) {
  Box reach = box_grown(box_at(u->position), u->reach);
  if (!box_covers(m->region, reach)) mover_broad_phase(m, reach);
  contacts_gather(m, u->position); /* which say what one-way items it is passing through */
  double clearance = HUGE_VAL;
  for (uint32_t i = 0; i < m->obstacles.count; i++) {
    const Obstacle *o = (const Obstacle *)m->obstacles.items + i;
    if (o->piece == INSIDE || !mask_passes(m->query, o->id)) continue;
    Feature near = obstacle_nearest(mover_obstacle(m, i), &m->space, u->position);
    clearance = lesser(clearance, near.gap - 2 * o->rounding);
    if (near.gap < u->limit)
      LIST_PUSH(tangents, Tangent, (Tangent){{near.normal, near.gap}, obstacle_order(m, o), i});
  }
  return clearance;
}

/* Takes the nearest out of a list that is not empty. */
static Tangent take_nearest(List *tangents) {
  Tangent *all = tangents->items, *best = all;
  for (Tangent *t = all + 1; t < all + tangents->count; t++)
    if (t->plane.gap != best->plane.gap ? t->plane.gap < best->plane.gap : t->order < best->order)
      best = t;
  Tangent nearest = *best;
  *best = all[--tangents->count];
  return nearest;
}

static void drop_those_behind(Mover *m, List *tangents, HalfPlane plane) {
  Tangent *all = tangents->items;
  for (size_t i = tangents->count; i-- > 0;) {
    const Obstacle *o = mover_obstacle(m, all[i].obstacle);
    if (obstacle_depth_along(o, &m->space, m->position, plane.normal) + plane.gap <=
        2 * o->rounding)
      all[i] = all[--tangents->count];
  }
}

static void find_half_planes(Mover *m, const Unit *u, NearWalls *walls, List *tangents) {
  list_open(tangents, &m->query->scratch, sizeof(Tangent));
  walls->clearance = list_tangents(m, u, tangents);
  while (tangents->count > 0 && walls->count < MAX_HALF_PLANES) {
    Tangent t = take_nearest(tangents);
    if (!obstacle_blocks(m, t.obstacle)) continue;
    drop_those_behind(m, tangents, t.plane);
    walls->planes[walls->count++] = (HalfPlane){t.plane.normal, greater(t.plane.gap, 0)};
  }
  list_close(tangents);
}

OUT_OF_LINE bool measure_walls(Crowd *crowd, Unit *u) {
  u->walls = (uint32_t)crowd->walls.count;
  NearWalls *walls = list_add(&crowd->walls);
  *walls = (NearWalls){.unit = (uint32_t)(u - crowd->units), .start = u->position};
  Mover m;
  Shape body;
  open_unit(&m, &body, crowd, u);
  mover_broad_phase(&m, box_grown(box_at(u->position), u->reach));
  mover_stay(&m, vec(0, 0));
  if (!m.is_embedded) {
    find_half_planes(&m, u, walls, &crowd->tangents);
    if (walls->count > 0)
      u->priority += WALL_SIDE_MASS * positive(vec_cross(u->heading, walls->planes[0].normal));
  } else {
    u->heading = m.out;
    u->speed = vec_is_zero(m.out) ? 0 : u->limit;
    u->step = vec_times(m.out, u->limit);
  }
  mover_close(&m);
  return m.is_embedded;
}

INTERNAL bool crowd_find_walls(Crowd *crowd, Unit *u) {
  return may_reach_wall(crowd->query, u) && measure_walls(crowd, u);
}

/* A unit that is in a wall is not lifted out, as that could be further than its limit. */
INTERNAL void crowd_slide(Crowd *crowd, Unit *u) {
  const NearWalls *walls = (const NearWalls *)crowd->walls.items + u->walls;
  double furthest = vec_length(vec_sub(u->position, walls->start)) + vec_length(u->step);
  if (vec_is_zero(u->step) || furthest < walls->clearance) return;
  Mover m;
  Shape body;
  open_unit(&m, &body, crowd, u);
  mover_stay(&m, u->step);
  mover_slide(&m, u->step);
  mover_close(&m);
  u->end = m.position;
}
