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
  list_open(&crowd->planes, &q->scratch, sizeof(WallPlane));
  list_open(&crowd->walled, &q->scratch, sizeof(uint32_t));
  q->crowd = &crowd->roster;
}

INTERNAL bool crowd_enlist(Crowd *crowd, ItemId id, Vec wish, Vec step) {
  RosterSlot *slot = roster_slot(&crowd->roster, id);
  if (slot->id == id) return false;
  *slot = (RosterSlot){id, crowd->count};
  const Shape *s = query_shape(crowd->query, id);
  double speed = length_of(wish);
  crowd->longest_wish = greater(crowd->longest_wish, speed);
  crowd->wishes[crowd->count] = wish;
  crowd->units[crowd->count++] = (Unit){.position = shape_position(s),
                                        .step = step,
                                        .heading = speed > 0 ? vec_over(wish, speed) : wish,
                                        .radius = shape_radius(s),
                                        .speed = speed,
                                        .id = id};
  return true;
}

static bool move_loners(Crowd *crowd) {
  bool is_foreseen = true;
  for (uint32_t i = 0; i < crowd->count; i++) {
    Unit *u = &crowd->units[i];
    if (u->is_paired) continue;
    u->end = world_move(crowd->query, u->id, crowd->wishes[i], (Report){NULL, false});
    double way = length_of(vec_sub(u->end, u->position));
    if (way <= u->limit + rounding_at(vec_max_norm(u->position) + u->limit)) continue;
    u->limit = way;
    is_foreseen = false;
  }
  return is_foreseen;
}

static double pushed_limit(const Crowd *crowd, const Unit *u) {
  return greater(u->speed, clamp(crowd->longest_wish, u->radius / 4, u->radius));
}

INTERNAL void crowd_move(Crowd *crowd) {
  Unit *end = crowd->units + crowd->count;
  for (Unit *u = crowd->units; u < end; u++) u->limit = pushed_limit(crowd, u);
  crowd_find_pairs(crowd);
  if (!move_loners(crowd)) crowd_find_pairs(crowd);
  double haste = 0;
  for (Unit *u = crowd->units; u < end; u++) {
    if (!u->is_paired) {
      u->position = u->end;
      continue;
    }
    u->limit = u->has_company ? pushed_limit(crowd, u) : u->speed;
    haste = greater(haste, u->speed / u->radius);
    crowd_find_walls(crowd, u);
  }
  int substeps = 1 + (int)lesser(haste / K_STRIDE, 7);
  for (Unit *u = crowd->units; u < end; u++) {
    u->step = vec_over(no_longer_than(u->step, u->limit), substeps);
    u->speed /= substeps;
    u->limit /= substeps;
  }
  while (substeps--) {
    crowd_steer(crowd);
    crowd_project(crowd);
    for (Unit *u = crowd->units; u < end; u++)
      if (u->is_paired) u->end = crowd_step_end(crowd, u);
    crowd_back_off(crowd);
    for (Unit *u = crowd->units; u < end; u++) {
      u->step = vec_sub(u->end, u->position);
      u->position = u->end;
    }
  }
}
