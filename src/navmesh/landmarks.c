#include "landmarks.h"

#include "path_search.h"

/* Which quarter of a turn a direction is in. */
INLINE int heading_quadrant(Vec from, Vec to) {
  return 2 * (vec_compare(to, from) > 0) + (vec_compare(vec_left(to), vec_left(from)) > 0);
}

/* A level's size is taken as how often its walls turn into another quadrant, so that the chords of
 * a rounded corner count as one. */
INTERNAL uint32_t landmarks_wanted(const Rings *space) {
  enum { TURNS_FOR_A_LANDMARK = 768, MIN_LANDMARKS = 4 };
  const Vec *v = space->vertices.items;
  uint32_t turns = 0;
  int heading = 0;
  for (size_t i = 1; i < space->vertices.count; i++) {
    int before = heading;
    heading = heading_quadrant(v[i - 1], v[i]);
    turns += heading != before;
  }
  uint32_t count = turns / TURNS_FOR_A_LANDMARK;
  return count < MIN_LANDMARKS ? 0 : count < MAX_LANDMARKS ? count : MAX_LANDMARKS;
}

INLINE uint32_t corner_region(const Navmesh *mesh, uint32_t corner) {
  return side_cell(mesh, mesh->corners[corner].leaving)->region;
}

/* The leftmost corner of the region that has the most. */
static uint32_t first_landmark(const Navmesh *mesh, Scratch *scratch) {
  List memory;
  uint32_t *counts = list_open_array(&memory, scratch, sizeof(uint32_t), mesh->cell_count);
  memset(counts, 0, mesh->cell_count * sizeof *counts);
  for (uint32_t corner = 0; corner < mesh->corner_count; corner++)
    counts[corner_region(mesh, corner)]++;
  uint32_t best = 0;
  for (uint32_t corner = 1; corner < mesh->corner_count; corner++) {
    uint32_t count = counts[corner_region(mesh, corner)], most = counts[corner_region(mesh, best)];
    if (count != most ? count > most : corner_point(mesh, corner)->x < corner_point(mesh, best)->x)
      best = corner;
  }
  list_close(&memory);
  return best;
}

/* Stores the distances from landmark k. Returns the corner that is furthest from all so far. */
static uint32_t record_landmark(Navmesh *mesh, uint32_t k, uint32_t landmark,
                                const double *measured) {
  uint32_t region = corner_region(mesh, landmark), furthest = landmark;
  double widest_gap = 0;
  for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
    if (corner_region(mesh, corner) != region) continue;
    ASSERT(measured[corner] < HUGE_VAL);
    double *distances = mesh->landmark_distances + (size_t)corner * mesh->landmark_count;
    double gap = distances[k] = measured[corner];
    for (uint32_t other = 0; other < k; other++) gap = lesser(gap, distances[other]);
    if (gap > widest_gap) furthest = corner;
    widest_gap = greater(gap, widest_gap);
  }
  return furthest;
}

/* Whether the paths from a landmark are in sum so near straight that landmarks would be no help. */
static bool paths_are_straight(const Navmesh *mesh, uint32_t landmark, const double *measured) {
  double paths = 0, straight = 0;
  for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
    if (measured[corner] == HUGE_VAL) continue;
    paths += measured[corner];
    straight += mesh_distance(mesh, corner_point(mesh, landmark), corner_point(mesh, corner));
  }
  return paths < 1.05 * straight;
}

INTERNAL void place_landmarks(Navmesh *mesh, Scratch *scratch) {
  /* A search of the whole mesh takes about a step for each side. It takes far more only where
   * corners see a long way, and there the straight line is a good heuristic. */
  size_t max_steps = 2 * (size_t)mesh->side_count;
  size_t distances = (size_t)mesh->corner_count * mesh->landmark_count;
  if (distances == 0) return;
  memset(mesh->landmark_distances, 0, distances * sizeof(double));
  List memory;
  double *measured = list_open_array(&memory, scratch, sizeof(double), mesh->corner_count);
  for (uint32_t k = 0, corner = first_landmark(mesh, scratch); k < mesh->landmark_count; k++) {
    if (!navmesh_distances(mesh, *corner_point(mesh, corner), max_steps, measured, scratch)) break;
    if (k == 0 && paths_are_straight(mesh, corner, measured)) break;
    corner = record_landmark(mesh, k, corner, measured);
  }
  list_close(&memory);
}

/* Bounds a point's distances by those of its cell's corners, all of which it can see. */
static void bounds_in_cell(LandmarkBounds *bounds, const Navmesh *mesh, const MeshCell *cell,
                           Vec p) {
  for (uint32_t k = 0; k < mesh->landmark_count; k++) {
    bounds->least[k] = 0;
    bounds->most[k] = HUGE_VAL;
  }
  for (const CellSide *side = mesh->sides + cell->first; side < mesh->sides + cell->end; side++) {
    if (side->corner == NONE) continue;
    const double *known = mesh->landmark_distances + (size_t)side->corner * mesh->landmark_count;
    double straight = mesh_distance(mesh, &side->at, &p);
    for (uint32_t k = 0; k < mesh->landmark_count; k++) {
      double margin = straight + length_error_bound(straight + known[k]);
      bounds->least[k] = greater(bounds->least[k], known[k] - margin);
      bounds->most[k] = lesser(bounds->most[k], known[k] + margin);
    }
  }
}

INTERNAL void landmark_bounds(LandmarkBounds *bounds, const Navmesh *mesh, Vec p,
                              const uint32_t *cells, size_t count) {
  for (size_t i = 0; i < count && mesh->landmark_count; i++) {
    LandmarkBounds here;
    bounds_in_cell(&here, mesh, &mesh->cells[cells[i]], p);
    for (uint32_t k = 0; k < mesh->landmark_count; k++) {
      bounds->least[k] = i ? lesser(bounds->least[k], here.least[k]) : here.least[k];
      bounds->most[k] = i ? greater(bounds->most[k], here.most[k]) : here.most[k];
    }
  }
}
