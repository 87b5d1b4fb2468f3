/* The ALT heuristic (Goldberg and Harrelson). *Landmarks* are a few corners whose true distance to
 * every other is known. By the triangle inequality, a corner is at least as far from the goal as
 * their distances from any landmark differ. In a maze that far outdoes the straight line. */
#ifndef GEOM2D_NAVMESH_LANDMARKS_H
#define GEOM2D_NAVMESH_LANDMARKS_H

#include "navmesh.h"

enum { MAX_LANDMARKS = 8 };

/* How many landmarks a free space should get. Each costs a search of the whole mesh. So a level
 * gets none if it is small enough to be rebuilt between frames, and so is quick to search. */
INTERNAL uint32_t landmarks_wanted(const Rings *space);

/* Spreads the landmarks over the mesh's largest region, and measures from them. Every other
 * distance is left at 0, which tells a search nothing. The rest of the mesh must be finished. */
INTERNAL void place_landmarks(Navmesh *mesh, Scratch *scratch);

/* Bounds on a point's distance from each landmark. */
typedef struct {
  double least[MAX_LANDMARKS], most[MAX_LANDMARKS];
} LandmarkBounds;

/* For a point that lies in `count` cells. It may be reached through any of them. */
INTERNAL void landmark_bounds(LandmarkBounds *bounds, const Navmesh *mesh, Vec p,
                              const uint32_t *cells, size_t count);

/* No path from a corner to the point is shorter than this. */
INLINE double landmark_estimate(const Navmesh *mesh, uint32_t corner, const LandmarkBounds *point) {
  const double *distances = mesh->landmark_distances + (size_t)corner * mesh->landmark_count;
  double estimate = 0;
  for (uint32_t k = 0; k < mesh->landmark_count; k++)
    estimate =
        greater(estimate, greater(distances[k] - point->most[k], point->least[k] - distances[k]));
  return estimate;
}

#endif
