#include "field.h"

INTERNAL bool draft_path_map(MapDraft *draft, const Mesh *mesh, Vec goal, Scratch *scratch) {
  List places;
  list_open(&places, scratch, sizeof(CellPlace));
  if (!mesh_locate(mesh, goal, &places)) return false;
  list_open_array(&draft->stretches, scratch, sizeof(Stretch), 4 * (size_t)mesh->used.portals);
  Sighting *nearest =
      list_open_array(&draft->nearest, scratch, sizeof(Sighting), mesh->used.vertices);
  path_search_open(&draft->search, mesh, goal, scratch);
  path_search_flood(&draft->search, nearest, &draft->stretches);
  path_search_run(&draft->search, &places, SIZE_MAX);
  list_close(&places);
  return true;
}

/* Carries a pointer from the mesh that was flooded to the map's copy. */
typedef struct {
  const CellVertex *old, *old_goal, *copy, *goal;
} Relocation;

INLINE void relocate(const Relocation *r, const CellVertex **v) {
  if (*v) *v = *v == r->old_goal ? r->goal : r->copy + (*v - r->old);
}

/* Copies the stretches in order of their cells, by a counting sort. */
static void sort_stretches(Stretch *sorted, uint32_t *firsts, MapDraft *draft,
                           const Relocation *r) {
  const Mesh *mesh = draft->search.mesh;
  uint32_t *cell_of = draft->nearest.items; /* by vertex; the flood has done with it */
  for (uint32_t cell = 0; cell < mesh->used.cells; cell++)
    for (uint32_t i = 0; i < mesh->cells[cell].count; i++)
      cell_of[mesh->cells[cell].first + i] = cell;
  const Stretch *found = draft->stretches.items;
  memset(firsts, 0, (mesh->used.cells + 1) * sizeof *firsts);
  for (size_t i = 0; i < draft->stretches.count; i++) firsts[cell_of[found[i].last - r->old]]++;
  for (uint32_t cell = 0; cell < mesh->used.cells; cell++) firsts[cell + 1] += firsts[cell];
  for (size_t i = draft->stretches.count; i-- > 0;) {
    Stretch *s = &sorted[--firsts[cell_of[found[i].last - r->old]]];
    *s = found[i];
    for (int side = 0; side < 2; side++) {
      relocate(r, &s->funnel.rays[side].from);
      relocate(r, &s->funnel.rays[side].through);
      relocate(r, &s->funnel.roots[side]);
    }
    relocate(r, &s->funnel.next);
    relocate(r, &s->funnel.seen);
    relocate(r, &s->last);
  }
}

/* What a filter can err by, as a share of the lengths that go into it. A point, a direction, their
 * product and two sums are each rounded to a float, by 2^-24. This is over three times that. */
#define STRETCH_FILTER_ERROR_BOUND 0x1p-20

/* `size` is that of the cell, in the map's units. */
static StretchFilter filter_of_stretch(const PathMap *map, const Stretch *s, const CellVertex *tip,
                                       double size) {
  const Funnel *f = &s->funnel;
  const CellVertex *first = f->step > 0 ? f->next : s->last;
  StretchFilter filter = {.leftward = f->step < 0,
                          .first = (uint8_t)(first - tip),
                          .count = (uint8_t)((s->last - f->next) * f->step + 1)};
  /* The inner ray's line cuts off what lies between the roots. */
  double spread = spread_of_roots(map->mesh, f) * map->unit;
  for (unsigned side = 0; side < 2; side++) {
    Doubles way = funnel_direction(f, side);
    way = doubles_mul(way, doubles_splat(turn_toward[side] / greatest_lane(doubles_abs(way))));
    Doubles root =
        doubles_mul(way_between(&tip->at, &f->roots[side]->at), doubles_splat(map->unit));
    double margin = STRETCH_FILTER_ERROR_BOUND * (size + sum_of_lanes(doubles_abs(root))) + FLT_MIN;
    filter.x[side] = (float)lane_of(way, 1);
    filter.y[side] = (float)-lane_of(way, 0);
    filter.offset[side] =
        (float)(doubles_cross(way, root) + margin + (side == f->inner ? 2 * spread : 0));
    if (side == f->inner) continue;
    double distance = distance_to_root(f, f->roots[side]) * map->mesh->unscale * map->unit;
    filter.root[0] = (float)lane_of(root, 0);
    filter.root[1] = (float)lane_of(root, 1);
    filter.distance = (float)(distance * (1 - STRETCH_FILTER_ERROR_BOUND) - margin);
  }
  return filter;
}

static void make_filters(StretchFilter *filters, const PathMap *map) {
  for (uint32_t cell = 0; cell < map->mesh->used.cells; cell++) {
    if (map->firsts[cell] == map->firsts[cell + 1]) continue;
    Box bounds = cell_bounds(map->mesh, cell);
    for (uint32_t i = map->firsts[cell]; i < map->firsts[cell + 1]; i++)
      filters[i] = filter_of_stretch(map, &map->stretches[i], cell_start(map->mesh, cell),
                                     2 * box_size(bounds) * map->unit);
  }
}

INTERNAL PathMap *path_map_of(Carver *carver, MapDraft *draft) {
  const PathSearch *flood = &draft->search;
  Mesh bare = *flood->mesh;
  bare.landmarks = (Landmarks){0};
  bare.rank_count = 0;
  MeshSize room = {bare.used.vertices + 1, bare.used.portals, bare.used.cells, bare.tree.used};
  size_t count = flood->arrivals.list.count;
  PathMap *map = carve(carver, NULL, 0, 1, sizeof *map);
  Mesh *mesh = mesh_copy(carver, &bare, room);
  Arrival *arrivals = carve(carver, flood->arrivals.list.items, count, count, sizeof(Arrival));
  Stretch *stretches = carve(carver, NULL, 0, draft->stretches.count, sizeof(Stretch));
  StretchFilter *filters = carve(carver, NULL, 0, draft->stretches.count, sizeof *filters);
  uint32_t *firsts = carve(carver, NULL, 0, room.cells + 1, sizeof(uint32_t));
  if (!carver->block) return NULL;
  mesh->vertices[bare.used.vertices] = flood->start;
  Relocation r = {bare.vertices, &flood->start, mesh->vertices,
                  mesh->vertices + bare.used.vertices};
  for (size_t i = 0; i < count; i++) {
    relocate(&r, &arrivals[i].corner);
    relocate(&r, &arrivals[i].from);
  }
  sort_stretches(stretches, firsts, draft, &r);
  *map = (PathMap){
      normalizer(mesh->extent * mesh->unscale), mesh, arrivals, stretches, filters, firsts};
  make_filters(filters, map);
  return map;
}

/* The shortest way from a point so far. */
typedef struct {
  double length;
  PathVertex bend;
} ShortestWay;

INLINE void offer_funnel(ShortestWay *best, const PathMap *map, const Funnel *f, Vec p) {
  const CellVertex *root = root_that_sees(map->mesh, f, &p);
  if (!root) return;
  double length = distance_from_root(map->mesh, f, root, p);
  if (length < best->length) *best = (ShortestWay){length, {root, f->arrival}};
}

enum { FILTER_BATCH = 32 };

/* Offers the stretch that seems shortest, and then any other that may be. `at` is the point as
 * their filters measure it. */
INLINE void offer_nearest_first(ShortestWay *best, const PathMap *map, Vec p, Vec at,
                                const uint32_t *passed, uint32_t count) {
  double bounds[FILTER_BATCH];
  uint32_t first = 0;
  for (uint32_t k = 0; k < count; k++) {
    const StretchFilter *f = &map->filters[passed[k]];
    Vec way = vec_sub(at, vec(f->root[0], f->root[1]));
    bounds[k] = f->distance + square_root(vec_dot(way, way));
    first = bounds[k] < bounds[first] ? k : first;
  }
  if (first < count) offer_funnel(best, map, &map->stretches[passed[first]].funnel, p);
  for (uint32_t k = 0; k < count; k++)
    if (k != first && !(bounds[k] > best->length * map->mesh->unscale * map->unit))
      offer_funnel(best, map, &map->stretches[passed[k]].funnel, p);
}

/* The filters of a batch run with no branch. One whose sums overflow lets the point through. */
static void offer_cell(ShortestWay *best, const PathMap *map, Vec p, CellPlace place) {
  const CellVertex *tip = cell_start(map->mesh, place.cell);
  const unsigned ahead[2] = {(unsigned)(place.right - tip), (unsigned)(place.left - tip)};
  const float x = (float)((p.x - tip->at.x) * map->unit),
              y = (float)((p.y - tip->at.y) * map->unit);
  for (uint32_t i = map->firsts[place.cell], end = map->firsts[place.cell + 1]; i < end;) {
    uint32_t passed[FILTER_BATCH] = {0}, count = 0;
    for (uint32_t last = end - i < FILTER_BATCH ? end : i + FILTER_BATCH; i < last; i++) {
      const StretchFilter *f = &map->filters[i];
      passed[count] = i;
      count += !(f->x[0] * x + f->y[0] * y + f->offset[0] < 0) &
               !(f->x[1] * x + f->y[1] * y + f->offset[1] < 0) &
               (ahead[f->leftward] - f->first < f->count);
    }
    offer_nearest_first(best, map, p, vec(x, y), passed, count);
  }
}

/* Whether a point is about as near a corner as the corner's waypoint is. To head there might then
 * be no progress, and a walker could go back and forth between two such for ever. */
INLINE bool is_at_corner(Vec p, Vec corner, Vec waypoint) {
  return vec_max_norm(vec_sub(p, corner)) <= 4 * vec_max_norm(vec_sub(waypoint, corner));
}

INTERNAL bool path_map_heading(const PathMap *map, Vec p, List *places, Heading *heading) {
  const CellVertex *goal = map->arrivals[START_ARRIVAL].corner;
  const Vec asked = p;
  put_on_mesh(map->mesh, &p, NULL, places);
  ShortestWay best = {vec_equal(p, goal->at) ? 0 : HUGE_VAL, {goal, START_ARRIVAL}};
  for (size_t i = 0; i < places->count; i++)
    offer_cell(&best, map, p, ((const CellPlace *)places->items)[i]);
  if (best.length == HUGE_VAL) return false;
  PathVertex bend = best.bend;
  /* A corner is no bend if the way goes straight on there, as it does if it starts there. */
  Vec next = waypoint_of(map->mesh, bend);
  while (bend.arrival != START_ARRIVAL) {
    PathVertex after = path_vertex_before(map->arrivals, bend);
    if (!is_at_corner(p, bend.root->at, next) && !vec_equal(asked, next) &&
        turn_sign(p, bend.root->at, p, after.root->at) != 0)
      break;
    bend = after;
    next = waypoint_of(map->mesh, bend);
  }
  *heading = (Heading){next, best.length * map->mesh->unscale};
  return true;
}
