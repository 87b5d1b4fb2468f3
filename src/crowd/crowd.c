#include "crowd.h"

INTERNAL void crowd_open(Crowd *crowd, Query *q, uint32_t count) {
  crowd->query = q;
  crowd->roster = roster_open(&q->scratch, count);
  crowd->units = scratch_take(&q->scratch, count, sizeof(Unit));
  crowd->wishes = scratch_take(&q->scratch, count, sizeof(Vec));
  crowd->count = 0;
  crowd->longest_wish = 0;
  list_open(&crowd->pairs, &q->scratch, sizeof(NearPair));
  list_open(&crowd->links, &q->scratch, sizeof(Link));
  list_open(&crowd->walls, &q->scratch, sizeof(NearWalls));
  q->crowd = &crowd->roster;
}

INTERNAL bool crowd_enlist(Crowd *crowd, ItemId id, Vec wish, Vec last_step) {
  RosterSlot *slot = roster_slot(&crowd->roster, id);
  if (slot->id == id) return false;
  *slot = (RosterSlot){id, crowd->count};
  crowd->wishes[crowd->count] = wish;
  const Shape *circle = query_shape(crowd->query, id);
  Unit *u = &crowd->units[crowd->count++];
  u->position = circle->points[0];
  u->step = last_step;
  u->speed = length_of(wish);
  u->heading = u->speed > 0 ? vec_over(wish, u->speed) : wish;
  u->radius = shape_radius(circle);
  u->priority = 1;
  u->id = id;
  u->walls = NONE;
  u->is_paired = u->has_company = false;
  crowd->longest_wish = greater(crowd->longest_wish, u->speed);
  return true;
}

/* How far a unit with company may go. The promise allows the longest wish. But one fast unit must
 * not make all others near each other, so nothing is pushed by more than its radius. */
INLINE double limit_in_company(const Crowd *crowd, const Unit *u) {
  return greater(u->speed, clamp(crowd->longest_wish, u->radius / 4, u->radius));
}

/* Each substep can end a rounding or two further off than it was meant to. */
INLINE void set_limit(Unit *u, double limit) {
  u->limit = limit;
  u->reach = limit + 2 * MAX_SUBSTEPS * rounding_at(vec_max_norm(u->position) + limit);
}

/* Finds the `end` of each unit that is in no pair, and returns whether all are within reach. One
 * that is lifted out of a wall may not be. It then gets the reach that it needs, and at least its
 * diameter, as one with another that close has a limit to keep to. */
static bool move_loners(Crowd *crowd) {
  bool are_within_reach = true;
  for (uint32_t i = 0; i < crowd->count; i++) {
    Unit *u = &crowd->units[i];
    if (u->is_paired) continue;
    u->end = world_move(crowd->query, u->id, crowd->wishes[i], (Report){NULL, false});
    double way = length_of(vec_sub(u->end, u->position));
    if (way <= u->reach) continue;
    set_limit(u, greater(way, 2 * u->radius));
    are_within_reach = false;
  }
  return are_within_reach;
}

/* Readies the units that are in pairs, and returns how many substeps they need. */
static int prepare_substeps(Crowd *crowd) {
  double most_radii = 0;
  for (Unit *u = crowd->units; u < crowd->units + crowd->count; u++) {
    if (!u->is_paired) continue;
    set_limit(u, u->has_company ? limit_in_company(crowd, u) : u->speed);
    u->step = no_longer_than(u->step, u->limit);
    crowd_find_walls(crowd, u);
    most_radii = greater(most_radii, u->speed / u->radius);
  }
  int substeps = 1 + (int)lesser(most_radii / LONGEST_SUBSTEP, MAX_SUBSTEPS - 1);
  for (Unit *u = crowd->units; substeps > 1 && u < crowd->units + crowd->count; u++) {
    u->step = vec_over(u->step, substeps);
    u->speed /= substeps;
    u->limit /= substeps;
    u->reach /= substeps;
  }
  return substeps;
}

static void take_substep(Crowd *crowd) {
  crowd_steer(crowd);
  crowd_project(crowd);
  for (Unit *u = crowd->units; u < crowd->units + crowd->count; u++) {
    if (!u->is_paired) continue;
    u->step = no_longer_than(u->step, u->limit);
    u->cuts = 0;
    crowd_take_step(crowd, u);
  }
  crowd_back_off(crowd);
  for (Unit *u = crowd->units; u < crowd->units + crowd->count; u++) {
    u->step = vec_sub(u->end, u->position);
    u->position = u->end;
  }
}

INTERNAL void crowd_move(Crowd *crowd) {
  if (crowd->count == 0) return;
  for (Unit *u = crowd->units; u < crowd->units + crowd->count; u++)
    set_limit(u, limit_in_company(crowd, u));
  crowd_find_pairs(crowd);
  if (!move_loners(crowd)) crowd_find_pairs(crowd);
  for (int left = prepare_substeps(crowd); left > 0; left--) take_substep(crowd);
}
