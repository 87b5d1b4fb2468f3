#include "crowd.h"

#include "../base/sort.h"

INTERNAL Crowd *crowd_open(Query *q, uint32_t count) {
  Crowd *crowd = scratch_take(&q->scratch, 1, sizeof *crowd); /* to spare a filter's stack */
  crowd->query = q;
  crowd->roster = roster_open(&q->scratch, count);
  crowd->listed = scratch_take(&q->scratch, count, sizeof(ListedCircle));
  crowd->count = 0;
  crowd->longest_wish = 0;
  list_open(&crowd->pairs, &q->scratch, sizeof(NearPair));
  list_open(&crowd->links, &q->scratch, sizeof(Link));
  list_open(&crowd->walls, &q->scratch, sizeof(NearWalls));
  q->crowd = &crowd->roster;
  return crowd;
}

INTERNAL bool crowd_enlist(Crowd *crowd, ItemId id) {
  if (!roster_add(&crowd->roster, id)) return false;
  const Shape *circle = query_shape(crowd->query, id);
  crowd->listed[crowd->count++] = (ListedCircle){circle->points[0], shape_radius(circle), id};
  return true;
}

/* The low bits of the row or column that a coordinate is in. */
INLINE uint64_t tile_bits(double x, double scale) {
  return (uint64_t)(int64_t)clamp(x * scale, -0x1p62, 0x1p62) & 0xff;
}

/* Returns keys whose low halves are the places in the list, in order of coarse tiles. Neighbours
 * are then close in memory, which matters for a crowd that is larger than the caches. */
static uint64_t *order_by_tiles(const Crowd *crowd) {
  enum { RADII_IN_TILE = 16 };
  double mean = 0, weight = 1.0 / crowd->count;
  for (uint32_t i = 0; i < crowd->count; i++) mean += crowd->listed[i].radius * weight;
  double scale = 1 / greater(RADII_IN_TILE * mean, DBL_MIN);
  uint64_t *keys = scratch_take(&crowd->query->scratch, crowd->count, 2 * sizeof *keys);
  for (uint32_t i = 0; i < crowd->count; i++) {
    Vec at = crowd->listed[i].centre;
    keys[i] = tile_bits(at.y, scale) << 40 | tile_bits(at.x, scale) << 32 | i;
  }
  radix_sort(keys, keys + crowd->count, crowd->count, 32);
  return keys;
}

static void make_units(Crowd *crowd, const Vec *wishes, const Vec *last_steps) {
  Scratch *scratch = &crowd->query->scratch;
  crowd->units = scratch_take(scratch, crowd->count, sizeof(Unit));
  uint64_t *keys = order_by_tiles(crowd);
  for (uint32_t i = 0; i < crowd->count; i++) {
    Unit *u = &crowd->units[i];
    u->place = (uint32_t)keys[i];
    const ListedCircle *circle = &crowd->listed[u->place];
    u->position = circle->centre;
    u->radius = circle->radius;
    u->id = circle->id;
    u->step = last_steps[u->place];
    u->end = wishes[u->place];
    u->speed = vec_length(u->end);
    u->heading = u->speed > 0 ? vec_over(u->end, u->speed) : u->end;
    u->priority = 1;
    u->walls = NONE;
    u->is_paired = u->has_company = false;
    crowd->longest_wish = greater(crowd->longest_wish, u->speed);
  }
  scratch_free(scratch, block_of(keys));
  scratch_free(scratch, block_of(crowd->listed));
}

/* How far a unit with company may go. The promise allows the longest wish. But one fast unit must
 * not make all others near each other, so nothing is pushed by more than its radius. A quarter of
 * that is always allowed, so that units which stand in each other come apart. */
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
    u->end = world_move(crowd->query, u->id, u->end, (Report){NULL, false});
    double way = vec_length(vec_sub(u->end, u->position));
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
    set_limit(u, limit_in_company(crowd, u));
    if (!crowd_find_walls(crowd, u) && !u->has_company) set_limit(u, u->speed);
    u->step = no_longer_than(u->step, u->limit);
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

INTERNAL void crowd_move(Crowd *crowd, const Vec *wishes, const Vec *last_steps) {
  if (crowd->count == 0) return;
  make_units(crowd, wishes, last_steps);
  for (Unit *u = crowd->units; u < crowd->units + crowd->count; u++)
    set_limit(u, limit_in_company(crowd, u));
  crowd_find_pairs(crowd);
  if (!move_loners(crowd)) crowd_find_pairs(crowd);
  for (int left = prepare_substeps(crowd); left > 0; left--) take_substep(crowd);
}
