#include "field.h"

INTERNAL bool draft_path_map(MapDraft *draft, const Mesh *mesh, Vec goal, Scratch *scratch) {
  List places;
  list_open(&places, scratch, sizeof(CellPlace));
  if (!mesh_locate(mesh, goal, &places)) return false;
  list_open_array(&draft->stretches, scratch, sizeof(Stretch), 4 * (size_t)mesh->used.portals);
  double *nearest = list_open_array(&draft->nearest, scratch, sizeof(double), mesh->used.vertices);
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
  *map = (PathMap){mesh, arrivals, stretches, firsts};
  return map;
}

/* Offers the stretches of a cell that hold a point. */
static void find_shortest(const PathMap *map, Vec p, CellPlace place, double *shortest,
                          PathVertex *bend) {
  const Stretch *s = map->stretches + map->firsts[place.cell];
  for (const Stretch *end = map->stretches + map->firsts[place.cell + 1]; s < end; s++) {
    const Funnel *f = &s->funnel;
    const CellVertex *ahead = f->step > 0 ? place.right : place.left;
    if (((ahead - f->next) * f->step < 0) | ((s->last - ahead) * f->step < 0)) continue;
    const CellVertex *root = root_that_sees(map->mesh, f, &p);
    if (!root) continue;
    double length = distance_to_root(f, root) + mesh_distance(map->mesh, root->at, p);
    if (length >= *shortest) continue;
    *shortest = length;
    *bend = (PathVertex){root, f->arrival};
  }
}

INLINE Vec waypoint_of(const PathMap *map, PathVertex v) {
  return v.arrival == START_ARRIVAL ? v.root->at : corner_waypoint(map->mesh, v.root);
}

INTERNAL bool path_map_heading(const PathMap *map, Vec p, List *places, Heading *heading) {
  const CellVertex *goal = map->arrivals[START_ARRIVAL].corner;
  put_on_mesh(map->mesh, &p, NULL, places);
  PathVertex bend = {goal, START_ARRIVAL};
  double shortest = vec_equal(p, goal->at) ? 0 : HUGE_VAL;
  for (size_t i = 0; i < places->count; i++)
    find_shortest(map, p, ((const CellPlace *)places->items)[i], &shortest, &bend);
  if (shortest == HUGE_VAL) return false;
  /* A corner is no bend if the way goes straight on there, as it does if it starts there. */
  Vec next = waypoint_of(map, bend);
  while (bend.arrival != START_ARRIVAL) {
    PathVertex after = path_vertex_before(map->arrivals, bend);
    if (!vec_equal(p, next) && turn_sign(p, bend.root->at, p, after.root->at) != 0) break;
    bend = after;
    next = waypoint_of(map, bend);
  }
  *heading = (Heading){next, shortest / map->mesh->scale};
  return true;
}
