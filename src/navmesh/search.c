#include "search.h"

#include "dead_ends.h"

/* ---- Arriving at corners --------------------------------------------------------------------- */

static void arrive(PathSearch *s, const CellVertex *v, unsigned side, PathVertex from,
                   double distance) {
  const CellVertex *leaving = at_wall(s->mesh, v, ON_RIGHT), *corner = at_wall(s->mesh, v, side);
  uint32_t at = v->at_walls[ON_RIGHT],
           head = (uint32_t)(leaving + leaving->head - s->mesh->vertices);
  uint32_t index = add_arrival(&s->arrivals, (Arrival){corner, from.root, distance, leaving->along,
                                                       from.arrival, head, .side = (uint8_t)side});
  if (index == NONE) return;
  if (!s->flood.nearest)
    distance += greater(mesh_distance(s->mesh, corner->at, s->goal),
                        landmark_estimate(&s->mesh->landmarks, at, &s->goal_bounds));
  open_list_add(&s->open, distance, index, true);
}

/* A taut path can turn only toward a corner's walls, so there is no arrival if it has one wall on
 * each side. */
ALWAYS_INLINE void arrive_if_tangent(PathSearch *s, const Funnel *f, const CellVertex *root,
                                     const CellVertex *v, double distance) {
  const Mesh *mesh = s->mesh;
  const Vec *ahead = &next_vertex(at_wall(mesh, v, ON_RIGHT))->at;
  int after = mesh_turn(mesh, &root->at, &v->at, ahead);
  int before = mesh_turn(mesh, &root->at, &v->at, &previous_vertex(at_wall(mesh, v, ON_LEFT))->at);
  if ((before * after < 0) | !(v->flags & IS_CORNER)) return;
  bool is_left = before + after > 0;
  if (!LIKELY(before | after))
    is_left = vec_precedes(root->at, v->at) != vec_precedes(v->at, *ahead);
  arrive(s, v, is_left, (PathVertex){root, f->arrival}, distance);
}

/* Takes note of a vertex that a root sees. Returns what overtakes the funnel there, in a flood. */
ALWAYS_INLINE Overtaking sight(PathSearch *s, const Funnel *f, const CellVertex *root,
                               const CellVertex *v) {
  double distance = distance_from_root(s->mesh, f, root, v->at);
  if (s->flood.nearest) {
    Overtaking by = find_overtaking(s->mesh, &s->flood, f, root, v, distance);
    if (by.from) return by;
    note_sighting(&s->flood, v, root, distance);
  }
  arrive_if_tangent(s, f, root, v, distance);
  return (Overtaking){NULL, 0};
}

/* ---- Crossing portals ------------------------------------------------------------------------ */

/* A funnel's estimate at a portal, which is given by its owners on this side and beyond. */
ALWAYS_INLINE double estimate_at_portal(const PathSearch *s, const Funnel *f,
                                        const CellVertex *owner, const CellVertex *beyond) {
  if (!LIKELY(s->mesh->scale == 1)) return distance_to_root(f, f->roots[!f->inner]);
  const Doubles ends[2] = {doubles_load(&owner->at), doubles_load(&next_vertex(owner)->at)};
  if (!s->flood.nearest) return estimate_to_goal(s->mesh, f, ends, &s->goal);
  double known[2] = {sighting_of(&s->flood, owner)->distance,
                     sighting_of(&s->flood, beyond)->distance};
  return estimate_in_flood(s->mesh, f, ends, known);
}

ALWAYS_INLINE bool is_worth_crossing(const PathSearch *s, const CellVertex *owner) {
  return owner->portal != NONE &&
         ranks_overlap(s->goal_ranks, s->mesh->portals[owner->portal].beyond);
}

/* Queues what goes through the portal that leads to a vertex on one side of a funnel. That is the
 * part up to the ray from `root` to the vertex, or all of it if that is NULL. */
static void cross_portal(PathSearch *s, const Funnel *f, const CellVertex *owner,
                         const CellVertex *v, unsigned side, const CellVertex *root) {
  uint32_t index = take_funnel(&s->open);
  Funnel *queued = waiting_funnel(&s->open, index);
  *queued = *f;
  if (root) {
    queued->rays[!side] = (FunnelRay){root, v};
    queued->roots[!side] = root;
  }
  /* The portal is on the other side of the cell beyond, and ends at the same vertex. */
  const CellVertex *beyond = owner_beyond(s->mesh, owner->portal);
  const CellVertex *ends[2] = {beyond, next_vertex(beyond)};
  queued->next = ends[!side] + f->step;
  queued->seen = ends[side];
  queued->seen_side = (uint8_t)!side;
  double estimate = estimate_at_portal(s, queued, owner, beyond);
  if (!LIKELY(estimate < s->shortest)) {
    give_back_funnel(&s->open, index);
    return;
  }
  PREFETCH(queued->next + f->step);
  open_list_add(&s->open, estimate, index, false);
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
      doubles_cross(wall, doubles_sub(doubles_load(&v->at), filter->origin)) * turn_toward[side];
  return lead > error + spread * sum_of_lanes(doubles_abs(wall));
}

/* Sends the part of a funnel that a vertex cuts off through the edge that leads to that vertex.
 * `root` is that of the cut, or NULL if all of it goes. It is not sent if it was overtaken before
 * that edge. */
ALWAYS_INLINE void spill(PathSearch *s, const Funnel *f, const CellVertex *v, unsigned side,
                         const CellVertex *root, Overtaking by) {
  const CellVertex *owners[2] = {previous_vertex(v), v}, *owner = owners[side];
  if (!is_worth_crossing(s, owner)) return;
  if (by.from && by.side == side &&
      mesh_turn(s->mesh, &owner->at, &next_vertex(owner)->at, &by.from->at) >= 0)
    return;
  cross_portal(s, f, owner, v, side, root);
}

/* Takes a funnel past a vertex that is in it, or beyond it, on one of its sides. `depth` is from
 * inside_ray. Returns whether any of it is left. */
ALWAYS_INLINE bool pass_vertex(PathSearch *s, Funnel *f, const CellVertex *v, unsigned side,
                               int depth) {
  const Mesh *mesh = s->mesh;
  const CellVertex *root = root_toward(mesh, f, &v->at);
  if (s->flood.stretches)
    end_stretch(&s->flood, f, v,
                toward_side(mesh, !side, &root->at, &v->at, &along_wall(v, side)->at) > 0);
  int room = root != f->roots[!side] ? 1 : inside_ray(mesh, f, !side, &v->at);
  Overtaking by = room >= 0 ? sight(s, f, root, v) : (Overtaking){NULL, 0};
  if (depth > 0) spill(s, f, v, side, room > 0 ? root : NULL, by);
  f->rays[side] = (FunnelRay){root, v};
  f->roots[side] = root;
  return room > 0 &&
         !(by.from && by.side != side && vec_precedes(by.from->at, v->at) == (f->step > 0));
}

/* inside_ray for a tip. One that has been seen is on a ray or outside it, and has had its due. */
ALWAYS_INLINE int tip_depth(const Mesh *mesh, const Funnel *f, unsigned side,
                            const CellVertex *tip) {
  return tip == f->seen && side == f->seen_side ? -1 : inside_ray(mesh, f, side, &tip->at);
}

/* The far tip ends both the floor and the ceiling, so it parts what is left between them. */
ALWAYS_INLINE void pass_tip(PathSearch *s, Funnel *f, const CellVertex *v) {
  const Mesh *mesh = s->mesh;
  if (s->flood.stretches) end_stretch(&s->flood, f, v, false);
  unsigned inner = f->inner;
  const CellVertex *root = root_toward(mesh, f, &v->at);
  int depths[2];
  depths[!inner] = tip_depth(mesh, f, !inner, v);
  depths[inner] = root != f->roots[inner] || depths[!inner] < 0 ? 1 : tip_depth(mesh, f, inner, v);
  Overtaking by = depths[0] >= 0 && depths[1] >= 0 ? sight(s, f, root, v) : (Overtaking){NULL, 0};
  for (unsigned side = 0; side < 2; side++)
    if (depths[side] > 0) spill(s, f, v, side, depths[!side] > 0 ? root : NULL, by);
}

/* The vertex before which a funnel comes level with the goal, if that is in its cell. Otherwise it
 * is one that is in no cell. */
INLINE const CellVertex *vertex_past_goal(const PathSearch *s, const Funnel *f) {
  for (const CellPlace *p = s->goal_places; p < s->goal_places_end; p++)
    if (f->next >= cell_start(s->mesh, p->cell) && f->next < cell_end(s->mesh, p->cell))
      return f->step > 0 ? p->right : p->left;
  return &s->start;
}

static bool reaches_goal(PathSearch *s, const Funnel *f) {
  const CellVertex *root = root_that_sees(s->mesh, f, &s->goal);
  if (!root) return false;
  double length = distance_from_root(s->mesh, f, root, s->goal);
  if (length < s->shortest) {
    s->shortest = length;
    s->last_bend = (PathVertex){root, f->arrival};
  }
  return true;
}

/* Goes on from a vertex to the first that is not plainly outside a funnel, and returns its depth by
 * its filter. Those are by ON_CEILING and IS_TIP, and a tip's are 0. It also stops at `halt`. */
ALWAYS_INLINE double skip_outside(const CellVertex **at, ptrdiff_t step, const RayFilter filters[4],
                                  double error, const CellVertex *halt) {
  for (const CellVertex *v = *at;; v += step) {
    const RayFilter *filter = &filters[v->flags & (ON_CEILING | IS_TIP)];
    double depth = doubles_dot(doubles_sub(doubles_load(&v->at), filter->origin), filter->normal);
    if (depth < -error && v != halt) continue;
    *at = v;
    return depth;
  }
}

/* Takes a funnel across its cell. */
static void follow_funnel(PathSearch *s, Funnel *f) {
  const Mesh *mesh = s->mesh;
  const double error = mesh->turn_error;
  const ptrdiff_t step = f->step;
  const unsigned flip = step < 0; /* going leftward, the ceiling is on the right */
  const unsigned never_skipped =
      s->flood.nearest && !s->flood.stretches ? HAS_PORTALS | IS_HEAD : HAS_PORTALS;
  const CellVertex *past_goal = vertex_past_goal(s, f), *v = f->next;
  RayFilter filters[4] = {ray_filter(f, flip), ray_filter(f, !flip)};
  /* A wall on the inner side that leads in from one root does so from the one that reaches it. */
  double spreads[2] = {0, 0};
  spreads[!f->inner] = spread_of_roots(mesh, f);
  s->flood.stretch_goes_on = false;
  for (;; v += step) {
    double depth = skip_outside(&v, step, filters, error, past_goal);
    if (!LIKELY(v != past_goal) && reaches_goal(s, f)) return;
    if (v->flags & IS_TIP) break;
    unsigned side = (v->flags & ON_CEILING) ^ flip;
    if (!(v->flags & never_skipped) &&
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
              .base = a.distance + turn_toward[a.side] * corner->along,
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
  double distance = distance_from_root(s->mesh, &f, root, wall_end->at);
  if (s->flood.nearest) {
    if (root != corner)
      note_sighting(&s->flood, root, along_wall(root, !a.side), distance_to_root(&f, root));
    note_sighting(&s->flood, wall_end, root, distance);
  }
  if (wall_end->flags & IS_CORNER) arrive(s, wall_end, a.side, (PathVertex){root, index}, distance);
  follow_funnel(s, &f);
}

/* The start sees in every direction, which takes two funnels in each cell that holds it. */
static void follow_start(PathSearch *s, CellPlace place) {
  const FunnelRay open = {&s->start, NULL};
  for (int step = -1; step <= 1; step += 2) {
    const CellVertex *behind = step > 0 ? place.left : place.right;
    if (is_far_tip(behind, step)) continue;
    Funnel f = {{open, open},
                {&s->start, &s->start},
                behind + step,
                .arrival = START_ARRIVAL,
                .step = (int16_t)step};
    follow_funnel(s, &f);
  }
  if (s->flood.nearest && place.left == place.right)
    note_sighting(&s->flood, place.left, &s->start, 0);
}

/* ---- The whole search ------------------------------------------------------------------------ */

INTERNAL void path_search_open(PathSearch *s, const Mesh *mesh, Vec start, Scratch *scratch) {
  s->mesh = mesh;
  s->start = (CellVertex){.at = start, .portal = NONE};
  s->goal_places = s->goal_places_end = NULL;
  s->goal_ranks = ALL_RANKS;
  s->shortest = HUGE_VAL;
  s->last_bend = (PathVertex){NULL, NONE};
  s->flood = (Flood){NULL, NULL, false};
  arrivals_open(&s->arrivals, &s->start, scratch);
  open_list_open(&s->open, scratch);
}

INTERNAL void path_search_close(PathSearch *s) {
  open_list_close(&s->open);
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
  s->flood = (Flood){nearest, stretches, false};
  for (uint32_t i = 0; i < s->mesh->used.vertices; i++) nearest[i] = (Sighting){HUGE_VAL, NULL};
  arrivals_reserve(&s->arrivals, s->mesh->used.portals);
}

INTERNAL bool path_search_run(PathSearch *s, const List *places, size_t most) {
  for (size_t i = 0; i < places->count; i++) follow_start(s, ((const CellPlace *)places->items)[i]);
  for (uint32_t what; most > 0 && open_list_take(&s->open, s->shortest, &what); most--) {
    if (what & 1) {
      follow_arrival(s, what / 2);
      continue;
    }
    Funnel f = *waiting_funnel(&s->open, what / 2);
    give_back_funnel(&s->open, what / 2);
    follow_funnel(s, &f);
  }
  return most > 0;
}
