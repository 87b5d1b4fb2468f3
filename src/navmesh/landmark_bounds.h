/* The estimate that landmarks give a search: see landmarks.h. */
#ifndef GEOM2D_NAVMESH_LANDMARK_BOUNDS_H
#define GEOM2D_NAVMESH_LANDMARK_BOUNDS_H

#include "locate.h"

/* What an estimate can err by, as a share of the greatest float that goes into it. Each float is
 * rounded by 2^-24, and so is each of the two sums that it is then part of. This is over five times
 * that. A row's `spread` includes it. */
#define ROW_ERROR_BOUND 0x1p-20

/* Bounds on a point's distance from each landmark, in the units of a LandmarkRow. */
typedef struct {
  float least[LANDMARK_COUNT], most[LANDMARK_COUNT];
} LandmarkBounds;

INLINE bool landmarks_hold(const Landmarks *l) { return l->row_count && !l->missing_count; }

/* For a point that has `count` places. It may be reached through any of them. */
INTERNAL void landmark_bounds(LandmarkBounds *bounds, const Mesh *mesh, Vec p,
                              const CellPlace *places, size_t count);

INLINE float lesser_float(float a, float b) { return a < b ? a : b; }
INLINE float greater_float(float a, float b) { return a > b ? a : b; }

/* No path from a vertex to the point is shorter than this. */
INLINE double landmark_estimate(const Landmarks *l, uint32_t vertex, const LandmarkBounds *point) {
  if (!landmarks_hold(l) || l->row_of[vertex] == NONE) return 0;
  const LandmarkRow *row = &l->rows[l->row_of[vertex]];
  float estimate = 0;
  for (int k = 0; k < LANDMARK_COUNT; k++)
    estimate = greater_float(estimate, greater_float(row->distances[k] - point->most[k],
                                                     point->least[k] - row->distances[k]));
  return ((double)estimate - row->spread) / l->unit;
}

#endif
