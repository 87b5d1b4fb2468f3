#include "search.h"

#include "../base/heap.h"
#include "dead_ends.h"
#include "estimates.h"

/* A key has an estimate's leading bits in its high half, which rounds it down. In its low half is
 * twice the index of a funnel, or twice that of an arrival and 1. */
#define key_before(a, b) ((a) < (b))
HEAP(open_list, uint64_t, key_before)

INLINE uint64_t estimate_key(double estimate) { return bits_of(greater(estimate, 0)) >> 32 << 32; }

ALWAYS_INLINE void enqueue(PathSearch *s, double estimate, uint32_t what) {
  uint64_t key = estimate_key(estimate);
  if (key <= s->least) {
    LIST_PUSH(&s->pending, uint64_t, key | what);
    return;
  }
  list_reserve(&s->open, 1);
  open_list_push(s->open.items, s->open.count++, key | what);
}

/* Takes a key with the least estimate, or returns false if none can better the shortest path. */
INLINE bool dequeue(PathSearch *s, uint32_t *what) {
  if (s->pending.count) {
    *what = (uint32_t)((uint64_t *)s->pending.items)[--s->pending.count];
    return true;
  }
  if (!s->open.count) return false;
  uint64_t key = open_list_pop(s->open.items, s->open.count--);
  *what = (uint32_t)key;
  s->least = key >> 32 << 32;
  return double_from(s->least) < s->shortest;
}

/* ---- Arriving at corners --------------------------------------------------------------------- */

INLINE uint32_t index_of(const PathSearch *s, const CellVertex *v) {
  return (uint32_t)(v - s->mesh->vertices);
}

/* `leaving` is the corner in the cell of the wall that starts there. */
static void arrive(PathSearch *s, const CellVertex *leaving, unsigned side, PathVertex from,
                   double distance) {
  const CellVertex *corner = side == ON_RIGHT ? leaving : at_arriving_wall(s->mesh, leaving);
  uint32_t at = index_of(s, leaving);
  uint32_t index =
      add_arrival(&s->arrivals, (Arrival){corner, from.root, distance, leaving->along, from.arrival,
                                          at + (uint32_t)leaving->head, .side = (uint8_t)side});
  if (index == NONE) return;
  if (!s->nearest)
    distance += greater(mesh_distance(s->mesh, corner->at, s->goal),
                        landmark_estimate(&s->mesh->landmarks, at, &s->goal_bounds));
  if (distance < s->shortest) enqueue(s, distance, 2 * index + 1);
}

INLINE double distance_from(const PathSearch *s, const Funnel *f, const CellVertex *root, Vec p) {
  return distance_to_root(f, root) + mesh_distance(s->mesh, root->at, p);
}

INLINE void note_nearest(PathSearch *s, const CellVertex *v, double distance) {
  s->nearest[index_of(s, v)] = lesser(distance, s->nearest[index_of(s, v)]);
}

/* Takes note of a vertex that a root sees. A taut path can turn only toward a corner's walls, so
 * there is no arrival if it has one wall on each side. */
static void sight(PathSearch *s, const Funnel *f, const CellVertex *root, const CellVertex *v) {
  if (s->nearest) note_nearest(s, v, distance_from(s, f, root, v->at));
  if (!(v->flags & IS_CORNER)) return;
  const CellVertex *leaving = at_leaving_wall(s->mesh, v);
  Vec from = root->at, ahead = next_vertex(leaving)->at;
  int after = turn_sign(from, v->at, from, ahead);
  int before = turn_sign(from, v->at, from, previous_vertex(at_arriving_wall(s->mesh, v))->at);
  if (before * after < 0) return;
  bool is_left =
      before + after ? before + after > 0 : vec_precedes(from, v->at) != vec_precedes(v->at, ahead);
  arrive(s, leaving, is_left, (PathVertex){root, f->arrival}, distance_from(s, f, root, v->at));
}

/* ---- Crossing portals ------------------------------------------------------------------------ */

/* A funnel's estimate at a portal, which is given by its owners on this side and beyond. */
ALWAYS_INLINE double estimate_at_portal(const PathSearch *s, const Funnel *f,
                                        const CellVertex *owner, const CellVertex *beyond) {
  if (!LIKELY(s->mesh->scale == 1)) return distance_to_root(f, f->roots[!f->inner]);
  Vec ends[2] = {owner->at, beyond->at};
  if (!s->nearest) return estimate_to_goal(f, ends, s->goal);
  const double *nearest = s->nearest;
  double known[2] = {
      lesser(nearest[index_of(s, owner)], nearest[index_of(s, next_vertex(beyond))]),
      lesser(nearest[index_of(s, beyond)], nearest[index_of(s, next_vertex(owner))])};
  return estimate_in_flood(f, ends, known);
}

ALWAYS_INLINE bool is_worth_crossing(const PathSearch *s, const CellVertex *owner) {
  return owner->portal != NONE &&
         ranks_overlap(s->goal_ranks, s->mesh->portals[owner->portal].beyond);
}

/* Queues a funnel that goes through a vertex's edge. */
static void cross_portal(PathSearch *s, const Funnel *f, const CellVertex *owner) {
  const CellVertex *beyond = owner_beyond(s->mesh, owner->portal);
  double estimate = estimate_at_portal(s, f, owner, beyond);
  if (!(estimate < s->shortest)) return;
  uint32_t index = s->spare_funnel;
  if (index == NONE) {
    index = (uint32_t)s->funnels.count;
    list_add(&s->funnels);
  } else {
    s->spare_funnel = ((Funnel *)s->funnels.items)[index].arrival;
  }
  Funnel *queued = (Funnel *)s->funnels.items + index;
  *queued = *f;
  queued->next = (beyond->next * f->step > 0 ? beyond : next_vertex(beyond)) + f->step;
  enqueue(s, estimate, 2 * index);
}

/* ---- Passing the vertices of a cell ---------------------------------------------------------- */

/* Whether a vertex in a funnel can be passed as if it were not. It can if the wall goes on from it
 * further in, since a later vertex then cuts off all that it does. */
ALWAYS_INLINE bool wall_leads_in(const PathSearch *s, const CellVertex *root, const CellVertex *v,
                                 unsigned side) {
  if (v->flags & (HAS_PORTALS | IS_TIP) || (s->nearest && v->flags & IS_CORNER && v->head == 0))
    return false;
  return toward_side(!side, root->at, v->at, along_wall(v, side)->at) > 0;
}

static void end_stretch(PathSearch *s, Funnel *f, const CellVertex *last) {
  if ((last - f->next) * f->step >= 0) LIST_PUSH(s->stretches, Stretch, (Stretch){*f, last});
  f->next = last + f->step;
}

typedef enum { PASSED, NARROWED, ENDED } Passing;

/* Takes a funnel past a vertex on one of its sides. */
ALWAYS_INLINE Passing pass_vertex(PathSearch *s, Funnel *f, const CellVertex *v, unsigned side) {
  const FunnelRay own = f->rays[side], other = f->rays[!side];
  if (own.through && (vec_equal(v->at, own.through->at) | (v == own.from))) return PASSED;
  int depth = inside_ray(f, side, v->at);
  if (depth < 0) return PASSED;
  const CellVertex *root = root_toward(f, v->at);
  if (wall_leads_in(s, root, v, side)) return PASSED;
  if (s->stretches) end_stretch(s, f, v);
  const CellVertex *owner = side == ON_RIGHT ? previous_vertex(v) : v;
  bool was_seen = other.through && vec_equal(v->at, other.through->at);
  int room = was_seen ? 0 : root == f->roots[!side] ? inside_ray(f, !side, v->at) : 1;
  if (room >= 0 && !was_seen) sight(s, f, root, v);
  if (depth > 0 && is_worth_crossing(s, owner)) {
    Funnel part = *f;
    if (room > 0) {
      part.rays[!side] = (FunnelRay){root, v};
      part.roots[!side] = root;
    }
    cross_portal(s, &part, owner);
  }
  f->rays[side] = (FunnelRay){root, v};
  f->roots[side] = root;
  return room > 0 ? NARROWED : ENDED;
}

/* The vertex before which a funnel comes level with the goal, if that is in its cell. */
INLINE const CellVertex *vertex_past_goal(const PathSearch *s, const Funnel *f) {
  for (const CellPlace *p = s->goal_places; p < s->goal_places_end; p++)
    if (f->next >= cell_start(s->mesh, p->cell) && f->next < cell_end(s->mesh, p->cell))
      return f->step > 0 ? p->right : p->left;
  return NULL;
}

static bool reaches_goal(PathSearch *s, const Funnel *f) {
  const CellVertex *root = root_that_sees(f, s->goal);
  if (!root) return false;
  double length = distance_from(s, f, root, s->goal);
  if (length < s->shortest) {
    s->shortest = length;
    s->last_bend = (PathVertex){root, f->arrival};
  }
  return true;
}

/* Takes a funnel across its cell. The far tip ends both the floor and the ceiling, so it is passed
 * on each side in turn. */
static void follow_funnel(PathSearch *s, Funnel *f) {
  const unsigned flip = f->step < 0;
  const double magnitude = s->mesh->magnitude;
  const CellVertex *past_goal = vertex_past_goal(s, f);
  RayFilter filters[4] = {ray_filter(f->rays[flip], flip, magnitude),
                          ray_filter(f->rays[!flip], !flip, magnitude), NO_RAY_FILTER,
                          NO_RAY_FILTER}; /* by ON_CEILING and IS_TIP */
  for (const CellVertex *v = f->next;; v += f->step) {
    if (!LIKELY(v != past_goal) && reaches_goal(s, f)) return;
    RayFilter *filter = &filters[v->flags & (ON_CEILING | IS_TIP)];
    if (vec_dot(filter->normal, v->at) < filter->limit) continue;
    unsigned side = v->flags & IS_TIP ? ON_RIGHT : (v->flags & ON_CEILING) ^ flip;
    Passing passing;
    while ((passing = pass_vertex(s, f, v, side)) != ENDED && v->flags & IS_TIP && !side) side++;
    if (passing == ENDED || v->flags & IS_TIP) {
      if (s->stretches) end_stretch(s, f, v);
      return;
    }
    if (passing == NARROWED) *filter = ray_filter(f->rays[side], side, magnitude);
  }
}

/* ---- Turning round corners ------------------------------------------------------------------- */

INLINE bool is_far_tip(const CellVertex *v, int step) {
  return v->flags & IS_TIP && (v->flags & ON_CEILING) == (step > 0);
}

/* The last root of a funnel that starts at a corner: as far along its arc as stays in one cell. */
INLINE const CellVertex *last_root(const CellVertex *root, unsigned side) {
  for (;;) {
    const CellVertex *next = along_wall(root, side);
    if (!((side == ON_RIGHT ? next : root)->flags & ENDS_CHORD) ||
        (next->flags & (HAS_PORTALS | IS_CORNER)) != IS_CORNER)
      return root;
    root = next;
  }
}

/* Covers a corner's shadow, from the way that the path was going to the wall. If those two differ
 * in x, it takes a funnel for each. One that starts in any cell round the corner spills into the
 * others through their portals. */
static void follow_arrival(PathSearch *s, uint32_t index) {
  const Arrival a = *arrival_at(&s->arrivals, index);
  if (a.is_beaten) return;
  const CellVertex *corner = a.corner, *root = last_root(corner, a.side);
  const CellVertex *wall_end = along_wall(root, a.side);
  const FunnelRay onward = {a.from, corner}, open = {corner, NULL};
  const int16_t step = wall_end > root ? 1 : -1;
  Funnel f = {.rays = {onward, onward},
              .roots = {corner, corner},
              .base = a.distance - (a.side == ON_RIGHT ? corner->along : -corner->along),
              .arrival = index,
              .inner = a.side};
  if (vec_precedes(a.from->at, corner->at) != (step > 0)) {
    Funnel back = f;
    back.step = (int16_t)-step;
    back.rays[a.side] = f.rays[!a.side] = open;
    const CellVertex *v = corner;
    while (is_far_tip(v, back.step))
      v = a.side == ON_RIGHT ? toward_arriving_wall(s->mesh, v) : toward_leaving_wall(s->mesh, v);
    back.next = v + back.step;
    follow_funnel(s, &back);
  }
  f.rays[a.side] = (FunnelRay){root, wall_end};
  f.roots[a.side] = root;
  f.step = step;
  f.next = corner + step;
  double distance = distance_from(s, &f, root, wall_end->at);
  if (s->nearest) note_nearest(s, root, distance_to_root(&f, root));
  if (s->nearest) note_nearest(s, wall_end, distance);
  if (wall_end->flags & IS_CORNER)
    arrive(s, at_leaving_wall(s->mesh, wall_end), a.side, (PathVertex){root, index}, distance);
  follow_funnel(s, &f);
}

/* The start sees in every direction, which takes two funnels in each cell that holds it. */
static void follow_start(PathSearch *s, CellPlace place) {
  const FunnelRay open = {&s->start, NULL};
  for (int step = -1; step <= 1; step += 2) {
    const CellVertex *behind = step > 0 ? place.left : place.right;
    if (is_far_tip(behind, step)) continue;
    Funnel f = {{open, open},  {&s->start, &s->start}, behind + step, 0,
                START_ARRIVAL, (int16_t)step,          ON_RIGHT};
    follow_funnel(s, &f);
  }
  if (s->nearest && place.left == place.right) note_nearest(s, place.left, 0);
}

/* ---- The whole search ------------------------------------------------------------------------ */

INTERNAL void path_search_open(PathSearch *s, const Mesh *mesh, Vec start, Scratch *scratch) {
  s->mesh = mesh;
  s->start = (CellVertex){.at = start, .portal = NONE};
  s->goal_places = s->goal_places_end = NULL;
  s->goal_ranks = ALL_RANKS;
  s->shortest = HUGE_VAL;
  s->last_bend = (PathVertex){NULL, NONE};
  s->nearest = NULL;
  s->stretches = NULL;
  s->spare_funnel = NONE;
  s->least = 0;
  arrivals_open(&s->arrivals, &s->start, scratch);
  list_open(&s->funnels, scratch, sizeof(Funnel));
  list_open(&s->open, scratch, sizeof(uint64_t));
  list_open(&s->pending, scratch, sizeof(uint64_t));
}

INTERNAL void path_search_close(PathSearch *s) {
  list_close(&s->pending);
  list_close(&s->open);
  list_close(&s->funnels);
  arrivals_close(&s->arrivals);
}

INTERNAL void path_search_aim(PathSearch *s, Vec goal, const List *places) {
  s->goal = goal;
  s->goal_places = places->items;
  s->goal_places_end = s->goal_places + places->count;
  uint32_t lowest = NONE, highest = 0;
  for (const CellPlace *p = s->goal_places; p < s->goal_places_end; p++) {
    uint32_t rank = s->mesh->cells[p->cell].rank;
    lowest = rank < lowest ? rank : lowest;
    highest = rank > highest ? rank : highest;
  }
  s->goal_ranks = (RankRange){lowest, highest - lowest + 1};
  landmark_bounds(&s->goal_bounds, s->mesh, goal, s->goal_places, places->count);
}

INTERNAL void path_search_flood(PathSearch *s, double *nearest, List *stretches) {
  s->nearest = nearest;
  s->stretches = stretches;
  for (uint32_t i = 0; i < s->mesh->used.vertices; i++) nearest[i] = HUGE_VAL;
  arrivals_reserve(&s->arrivals, s->mesh->used.portals);
}

INTERNAL bool path_search_run(PathSearch *s, const List *places, size_t most) {
  for (size_t i = 0; i < places->count; i++) follow_start(s, ((const CellPlace *)places->items)[i]);
  for (uint32_t what; most > 0 && dequeue(s, &what); most--) {
    if (what & 1) {
      follow_arrival(s, what / 2);
      continue;
    }
    Funnel *queued = (Funnel *)s->funnels.items + what / 2, f = *queued;
    queued->arrival = s->spare_funnel;
    s->spare_funnel = what / 2;
    follow_funnel(s, &f);
  }
  return most > 0;
}
