#include "locate.h"

#include "../primitive/piece_distance.h"
#include "../tree/search.h"

INTERNAL bool cell_holds(const Navmesh *mesh, const MeshCell *cell, Vec p) {
  const CellSide *sides = mesh->sides;
  for (uint32_t from = cell->end - 1, to = cell->first; to < cell->end; from = to++)
    if (turn_through(&sides[from].at, &sides[to].at, &p) < 0) return false;
  return true;
}

INTERNAL bool navmesh_locate(const Navmesh *mesh, Vec p, List *cells) {
  bool found = false;
  Search search;
  search_box(&search, &mesh->tree, box_at(p), ALL_LAYERS);
  for (uint32_t cell; (cell = search_next(&search)) != NONE;) {
    if (!cell_holds(mesh, &mesh->cells[cell], p)) continue;
    found = true;
    if (!cells) break;
    LIST_PUSH(cells, uint32_t, cell);
  }
  return found;
}

INLINE Piece side_piece(const Navmesh *mesh, uint32_t side) {
  return piece_between(mesh->sides[side].at, mesh->sides[mesh->sides[side].next].at);
}

OUT_OF_LINE Vec side_inward(const Navmesh *mesh, uint32_t side) {
  return piece_normal(side_piece(mesh, side), 1);
}

INTERNAL Vec restore_clearance(const Navmesh *mesh, Vec p, uint32_t wall, uint32_t other_wall) {
  if (mesh->slack == 0) return p;
  Vec a = side_inward(mesh, wall), b = side_inward(mesh, other_wall);
  return vec_step(p, vec_add(a, b), mesh->slack / (1 + greater(vec_dot(a, b), 0)));
}

/* The nearest point of any wall. The two walls are the same unless it is at a vertex. */
typedef struct {
  Vec foot;
  uint32_t walls[2];
} NearestWall;

/* Ties are broken by position and by index, so that the order of the search does not matter. */
static void offer_wall(NearestWall *best, double *distance, uint32_t wall, PointProjection a) {
  int order = compare(a.clearance, *distance);
  if (order == 0) order = vec_compare(a.foot, best->foot);
  if (order < 0) *best = (NearestWall){a.foot, {wall, wall}};
  if (order == 0 && wall < best->walls[0]) best->walls[0] = wall;
  if (order == 0 && wall > best->walls[1]) best->walls[1] = wall;
  *distance = lesser(a.clearance, *distance);
}

OUT_OF_LINE void find_nearest_wall(const Navmesh *mesh, Vec p, NearestWall *best) {
  double distance = HUGE_VAL;
  *best = (NearestWall){{HUGE_VAL, HUGE_VAL}, {NONE, NONE}};
  Search search;
  search_near(&search, &mesh->tree, box_at(p), ALL_LAYERS);
  for (uint32_t i; (i = search_next(&search)) != NONE; search_limit(&search, distance))
    for (uint32_t side = mesh->cells[i].first; side < mesh->cells[i].end; side++)
      if (mesh->sides[side].twin == NONE)
        offer_wall(best, &distance, side,
                   piece_project_point(side_piece(mesh, side), p, reach_of(0)));
}

INTERNAL Vec navmesh_nearest(const Navmesh *mesh, Vec p) {
  ASSERT(mesh->cell_count > 0);
  if (navmesh_locate(mesh, p, NULL)) return p;
  NearestWall nearest;
  find_nearest_wall(mesh, p, &nearest);
  Piece wall = side_piece(mesh, nearest.walls[0]);
  Vec foot = nearest.foot, inward = side_inward(mesh, nearest.walls[0]);
  /* Rounding may have put the foot just behind the wall, so this tries longer and longer steps. */
  double step = greater(vec_max_norm(foot) * 0x1p-54, SMALLEST),
         furthest = box_magnitude(piece_bounds(wall)) * 0x1p-49 + 8 * SMALLEST;
  for (p = restore_clearance(mesh, foot, nearest.walls[0], nearest.walls[1]); step <= furthest;
       p = vec_step(foot, inward, step), step *= 2)
    if (vec_is_finite(p) && navmesh_locate(mesh, p, NULL)) return p;
  /* The mesh is too thin here to hold a double, but it holds its vertices. */
  bool is_first = vec_max_norm(vec_sub(wall.a, foot)) <= vec_max_norm(vec_sub(wall.b, foot));
  return is_first ? wall.a : wall.b;
}
