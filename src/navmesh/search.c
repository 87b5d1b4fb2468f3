#include "search.h"

#include "../base/heap.h"
#include "dead_ends.h"
#include "estimates.h"

/* A key has an estimate's leading bits in its high half, which rounds it down. In its low half is
 * twice the index of a funnel, or twice that of an arrival and 1. */
#define key_before(a, b) ((a) < (b))
HEAP(open_list, uint64_t, key_before)

ALWAYS_INLINE void enqueue(PathSearch *s, double estimate, uint32_t what) {
  LIST_PUSH(&s->pending, uint64_t, bits_of(positive_part(estimate)) >> 32 << 32 | what);
}

/* Takes a key with the least estimate, or returns false if none can better the shortest path. Keys
 * enter the heap only now, so that no branch has had to wait for an estimate. */
INLINE bool dequeue(PathSearch *s, uint32_t *what) {
  uint64_t *heap = list_reserve(&s->open, s->pending.count), key = UINT64_MAX;
  heap -= s->open.count;
  while (s->pending.count) {
    key = ((uint64_t *)s->pending.items)[--s->pending.count];
    if (key >> 32 <= s->least >> 32) break;
    open_list_push(heap, s->open.count++, key);
    key = UINT64_MAX;
  }
  if (key == UINT64_MAX) {
    if (!s->open.count) return false;
    key = s->least = open_list_pop(heap, s->open.count--);
  }
  *what = (uint32_t)key;
  return double_from(s->least >> 32 << 32) < s->shortest;
}

/* ---- Arriving at corners --------------------------------------------------------------------- */

INLINE uint32_t index_of(const PathSearch *s, const CellVertex *v) {
  return (uint32_t)(v - s->mesh->vertices);
}

static void arrive(PathSearch *s, const CellVertex *v, unsigned side, PathVertex from,
                   double distance) {
  const CellVertex *leaving = at_wall(s->mesh, v, ON_RIGHT), *corner = at_wall(s->mesh, v, side);
  uint32_t at = v->at_walls[ON_RIGHT];
  uint32_t index =
      add_arrival(&s->arrivals, (Arrival){corner, from.root, distance, leaving->along, from.arrival,
                                          at + (uint32_t)leaving->head, .side = (uint8_t)side});
  if (index == NONE) return;
  if (!s->nearest)
    distance += greater(mesh_distance(s->mesh, corner->at, s->goal),
                        landmark_estimate(&s->mesh->landmarks, at, &s->goal_bounds));
  enqueue(s, distance, 2 * index + 1);
}

INLINE double distance_from(const PathSearch *s, const Funnel *f, const CellVertex *root, Vec p) {
  return distance_to_root(f, root) + mesh_distance(s->mesh, root->at, p);
}

INLINE void note_nearest(PathSearch *s, const CellVertex *v, const CellVertex *from,
                         double distance) {
  Sighting *known = &s->nearest[v->at_walls[ON_RIGHT]];
  if (distance < known->distance) *known = (Sighting){distance, from};
}

/* A flood's known path to a vertex, if it is certainly shorter than a funnel's and its last segment
 * runs across the funnel ahead of the roots, or else NULL. It comes from one `side`. Where it
 * crosses a path of the funnel it is then the shorter, so that path need go no further. */
ALWAYS_INLINE const CellVertex *crossing_path(const PathSearch *s, const Funnel *f,
                                              const CellVertex *root, const CellVertex *v,
                                              unsigned *side) {
  const Mesh *mesh = s->mesh;
  Sighting known = s->nearest[v->at_walls[ON_RIGHT]];
  double distance = distance_from(s, f, root, v->at);
  if (!(known.distance < distance - length_error_bound(distance + root->along))) return NULL;
  Doubles segment = way_between(&known.from->at, &v->at);
  double turn = doubles_cross(way_between(&root->at, &v->at), segment);
  double spread = fabs(f->roots[0]->along - f->roots[1]->along) * s->spread_factor;
  *side = turn < 0;
  bool crosses = fabs(turn) > mesh->turn_error + spread * sum_of_lanes(doubles_abs(segment)) &&
                 inside_ray(mesh, f, *side, &known.from->at) <= 0 && f->rays[*side].through;
  return crosses ? known.from : NULL;
}

/* Takes note of a vertex that a root sees. A taut path can turn only toward a corner's walls, so
 * there is no arrival if it has one wall on each side. */
ALWAYS_INLINE void sight(PathSearch *s, const Funnel *f, const CellVertex *root,
                         const CellVertex *v) {
  const Mesh *mesh = s->mesh;
  double distance = distance_from(s, f, root, v->at);
  if (s->nearest) note_nearest(s, v, root, distance);
  const Vec *ahead = &next_vertex(at_wall(mesh, v, ON_RIGHT))->at;
  int after = mesh_turn(mesh, &root->at, &v->at, ahead);
  int before = mesh_turn(mesh, &root->at, &v->at, &previous_vertex(at_wall(mesh, v, ON_LEFT))->at);
  if ((before * after < 0) | !(v->flags & IS_CORNER)) return;
  bool is_left = before + after > 0;
  if (!LIKELY(before | after))
    is_left = vec_precedes(root->at, v->at) != vec_precedes(v->at, *ahead);
  arrive(s, v, is_left, (PathVertex){root, f->arrival}, distance);
}

/* ---- Crossing portals ------------------------------------------------------------------------ */

/* A funnel's estimate at a portal, which is given by its owners on this side and beyond. */
ALWAYS_INLINE double estimate_at_portal(const PathSearch *s, const Funnel *f,
                                        const CellVertex *owner, const CellVertex *beyond) {
  if (!LIKELY(s->mesh->scale == 1)) return distance_to_root(f, f->roots[!f->inner]);
  const Doubles ends[2] = {doubles_load(&owner->at), doubles_load(&next_vertex(owner)->at)};
  if (!s->nearest) return estimate_to_goal(s->mesh, f, ends, &s->goal);
  double known[2] = {s->nearest[owner->at_walls[ON_RIGHT]].distance,
                     s->nearest[beyond->at_walls[ON_RIGHT]].distance};
  return estimate_in_flood(s->mesh, f, ends, known);
}

ALWAYS_INLINE bool is_worth_crossing(const PathSearch *s, const CellVertex *owner) {
  return owner->portal != NONE &&
         ranks_overlap(s->goal_ranks, s->mesh->portals[owner->portal].beyond);
}

/* Fills the list of funnels with spare ones. The first time, it has room for a few. */
OUT_OF_LINE void add_spare_funnels(PathSearch *s) {
  size_t first = s->funnels.count;
  list_reserve(&s->funnels, first < 64 ? 7 * first + 1 : first);
  s->funnels.count = s->funnels.capacity;
  for (size_t i = s->funnels.count; i-- > first; s->spare_funnel = (uint32_t)i)
    ((Funnel *)s->funnels.items)[i].arrival = s->spare_funnel;
}

/* Queues what goes through the portal that leads to a vertex on one side of a funnel. That is the
 * part up to the ray from `root` to the vertex, or all of it if that is NULL. */
static void cross_portal(PathSearch *s, const Funnel *f, const CellVertex *owner,
                         const CellVertex *v, unsigned side, const CellVertex *root) {
  if (!LIKELY(s->spare_funnel != NONE)) add_spare_funnels(s);
  uint32_t index = s->spare_funnel;
  Funnel *queued = (Funnel *)s->funnels.items + index;
  uint32_t next_spare = queued->arrival;
  *queued = *f;
  if (root) {
    queued->rays[!side] = (FunnelRay){root, v};
    queued->roots[!side] = root;
  }
  /* The portal is on the other side of the cell beyond, and ends at the same vertex. */
  const CellVertex *beyond = owner_beyond(s->mesh, owner->portal);
  const ptrdiff_t link = beyond->links[0], if_left = -(ptrdiff_t)side;
  queued->next = beyond + (link & ~if_left) + f->step;
  queued->seen = beyond + (link & if_left);
  queued->seen_side = (uint8_t)!side;
  double estimate = estimate_at_portal(s, queued, owner, beyond);
  if (!LIKELY(estimate < s->shortest)) {
    queued->arrival = next_spare;
    return;
  }
  PREFETCH(queued->next + f->step);
  s->spare_funnel = next_spare;
  enqueue(s, estimate, 2 * index);
}

/* ---- Passing the vertices of a cell ---------------------------------------------------------- */

/* A filter for inside_ray: a vertex is certainly outside if normal . (at - origin) is below the
 * mesh's turn_error, negated. */
typedef struct {
  Doubles origin, normal;
} RayFilter;

ALWAYS_INLINE RayFilter ray_filter(const Funnel *f, unsigned side) {
  static const Vec inward[2] = {{-1, 1}, {1, -1}};
  return (RayFilter){
      doubles_load(&f->roots[side]->at),
      doubles_mul(doubles_swapped(funnel_direction(f, side)), doubles_load(&inward[side]))};
}

/* Whether it is plain that the wall goes on from a vertex further into a funnel, as seen from every
 * root. The vertex can then be passed as if it were not there, since a later one cuts off all that
 * it does. No root is further than `spread` from the filter's origin. */
ALWAYS_INLINE bool wall_leads_in(const RayFilter *filter, const CellVertex *v, unsigned side,
                                 double spread, double error) {
  Doubles wall = way_between(&v->at, &along_wall(v, side)->at);
  double lead =
      doubles_cross(wall, doubles_sub(doubles_load(&v->at), filter->origin)) * toward[side];
  return lead > error + spread * sum_of_lanes(doubles_abs(wall));
}

/* Notes that a funnel has covered its cell up to a vertex. If the edge after that leads further in,
 * the vertex hides nothing in this cell, and the stretch `goes_on`. */
static void end_stretch(PathSearch *s, Funnel *f, const CellVertex *last, bool goes_on) {
  if (s->stretch_goes_on) ((Stretch *)s->stretches->items)[s->stretches->count - 1].last = last;
  else LIST_PUSH(s->stretches, Stretch, (Stretch){*f, last});
  s->stretch_goes_on = goes_on;
  f->next = last + f->step;
}

/* Sends the part of a funnel that a vertex cuts off through the edge that leads to that vertex.
 * `root` is that of the cut, or NULL if all of it goes. It is not sent if a shorter path has
 * crossed it before that edge, from the vertex `crosser`. */
ALWAYS_INLINE void spill(PathSearch *s, const Funnel *f, const CellVertex *v, unsigned side,
                         const CellVertex *root, const CellVertex *crosser) {
  const CellVertex *owner = v + (v->links[1] & ((ptrdiff_t)side - 1));
  if (is_worth_crossing(s, owner) &&
      !(crosser && mesh_turn(s->mesh, &owner->at, &next_vertex(owner)->at, &crosser->at) >= 0))
    cross_portal(s, f, owner, v, side, root);
}

/* Takes a funnel past a vertex on one of its sides. Returns whether any of it is left. */
ALWAYS_INLINE bool pass_vertex(PathSearch *s, Funnel *f, const CellVertex *v, unsigned side,
                               int depth) {
  const Mesh *mesh = s->mesh;
  const CellVertex *root = root_toward(mesh, f, &v->at), *crosser = NULL;
  if (s->stretches)
    end_stretch(s, f, v, toward_side(mesh, !side, &root->at, &v->at, &along_wall(v, side)->at) > 0);
  int room = root != f->roots[!side] ? 1 : inside_ray(mesh, f, !side, &v->at);
  unsigned crossed = 0;
  if (room >= 0 && s->nearest) crosser = crossing_path(s, f, root, v, &crossed);
  if (room >= 0 && !crosser) sight(s, f, root, v);
  if (depth > 0) spill(s, f, v, side, room > 0 ? root : NULL, crossed == side ? crosser : NULL);
  f->rays[side] = (FunnelRay){root, v};
  f->roots[side] = root;
  return room > 0 &&
         !(crosser && crossed != side && vec_precedes(crosser->at, v->at) == (f->step > 0));
}

/* The far tip ends both the floor and the ceiling, so it parts what is left between them. */
ALWAYS_INLINE void pass_tip(PathSearch *s, Funnel *f, const CellVertex *v) {
  const Mesh *mesh = s->mesh;
  if (s->stretches) end_stretch(s, f, v, false);
  unsigned inner = f->inner, crossed = 0;
  const CellVertex *root = root_toward(mesh, f, &v->at), *crosser = NULL;
  int depths[2];
  depths[!inner] = v == f->seen && f->seen_side != inner ? -1 : inside_ray(mesh, f, !inner, &v->at);
  depths[inner] = root != f->roots[inner]                 ? 1
                  : v == f->seen && f->seen_side == inner ? -1
                                                          : inside_ray(mesh, f, inner, &v->at);
  if (depths[!inner] < 0) depths[inner] = 1;
  if ((depths[0] | depths[1]) >= 0 && s->nearest) crosser = crossing_path(s, f, root, v, &crossed);
  if ((depths[0] | depths[1]) >= 0 && !crosser) sight(s, f, root, v);
  for (unsigned side = 0; side < 2; side++)
    if (depths[side] > 0)
      spill(s, f, v, side, depths[!side] > 0 ? root : NULL, crossed == side ? crosser : NULL);
}

/* The vertex before which a funnel comes level with the goal, if that is in its cell. */
INLINE const CellVertex *vertex_past_goal(const PathSearch *s, const Funnel *f) {
  for (const CellPlace *p = s->goal_places; p < s->goal_places_end; p++)
    if (f->next >= cell_start(s->mesh, p->cell) && f->next < cell_end(s->mesh, p->cell))
      return f->step > 0 ? p->right : p->left;
  return NULL;
}

static bool reaches_goal(PathSearch *s, const Funnel *f) {
  const CellVertex *root = root_that_sees(s->mesh, f, &s->goal);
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
  const unsigned flip = f->step < 0,
                 halting_flags = s->nearest ? HAS_PORTALS | IS_HEAD : HAS_PORTALS;
  const Mesh *mesh = s->mesh;
  const double error = mesh->turn_error;
  const ptrdiff_t step = f->step;
  const CellVertex *past_goal = vertex_past_goal(s, f), *v = f->next;
  s->stretch_goes_on = false;
  RayFilter filters[4] = {ray_filter(f, flip), ray_filter(f, !flip)}; /* by ON_CEILING and IS_TIP */
  double spreads[2] = {0,
                       0}; /* a wall on the inner side that leads in from one root does from all */
  spreads[!f->inner] = fabs(f->roots[0]->along - f->roots[1]->along) * s->spread_factor;
  for (;; v += step) {
    double depth;
    for (;; v += step) {
      const RayFilter *filter = &filters[v->flags & (ON_CEILING | IS_TIP)];
      depth = sum_of_lanes(
          doubles_mul(doubles_sub(doubles_load(&v->at), filter->origin), filter->normal));
      if (!(depth < -error) || v == past_goal) break;
    }
    if (!LIKELY(v != past_goal) && reaches_goal(s, f)) return;
    if (v->flags & IS_TIP) break;
    unsigned side = (v->flags & ON_CEILING) ^ flip;
    if (!(v->flags & halting_flags) &&
        wall_leads_in(&filters[side ^ flip], v, side, spreads[side], error))
      continue;
    if ((v == f->seen) | (v == f->roots[side])) continue;
    int sign = LIKELY(depth > error) ? 1 : inside_ray(mesh, f, side, &v->at);
    if (sign < 0) continue;
    if (!pass_vertex(s, f, v, side, sign)) return;
    filters[side ^ flip] = ray_filter(f, side);
  }
  pass_tip(s, f, v);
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
  f.seen = wall_end;
  f.seen_side = a.side;
  double distance = distance_from(s, &f, root, wall_end->at);
  if (s->nearest)
    note_nearest(s, root, root == corner ? a.from : along_wall(root, !a.side),
                 distance_to_root(&f, root));
  if (s->nearest) note_nearest(s, wall_end, root, distance);
  if (wall_end->flags & IS_CORNER) arrive(s, wall_end, a.side, (PathVertex){root, index}, distance);
  follow_funnel(s, &f);
}

/* The start sees in every direction, which takes two funnels in each cell that holds it. */
static void follow_start(PathSearch *s, CellPlace place) {
  const FunnelRay open = {&s->start, NULL};
  for (int step = -1; step <= 1; step += 2) {
    const CellVertex *behind = step > 0 ? place.left : place.right;
    if (is_far_tip(behind, step)) continue;
    Funnel f = {{open, open},  {&s->start, &s->start}, behind + step, NULL,    0,
                START_ARRIVAL, (int16_t)step,          ON_RIGHT,      ON_RIGHT};
    follow_funnel(s, &f);
  }
  if (s->nearest && place.left == place.right) note_nearest(s, place.left, &s->start, 0);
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
  s->spread_factor = (1 + 0x1p-20) / mesh->scale;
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

INTERNAL void path_search_flood(PathSearch *s, Sighting *nearest, List *stretches) {
  s->nearest = nearest;
  s->stretches = stretches;
  for (uint32_t i = 0; i < s->mesh->used.vertices; i++) nearest[i] = (Sighting){HUGE_VAL, NULL};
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
