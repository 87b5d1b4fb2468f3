// What the timers of Detour and DetourTileCache share: a level as Recast's voxels, and a clock.
#pragma once

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>
#include <recastnavigation/Recast.h>
#include <stdexcept>
#include <vector>

inline void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast or Detour failed");
}

constexpr int VOXELS_PER_CELL = 5;
constexpr float VOXEL = 1.0F / VOXELS_PER_CELL;
constexpr float OUTLINE_ERROR = 1.3F; // in voxels, as in Recast's samples

// It is read as the agent's radius, the side of a square grid, and its cells with 1 for a solid.
class Level {
  float agent_radius = 0;
  int side = 0;
  std::vector<int> cells;

public:
  explicit Level(std::istream &in) {
    in >> agent_radius >> side;
    cells.resize(size_t(side) * size_t(side));
    for (int &cell : cells) in >> cell;
    require(std::abs(float(radius_in_voxels()) * VOXEL - agent_radius) < 1e-6F);
  }

  float radius() const { return agent_radius; }
  int voxels() const { return side * VOXELS_PER_CELL; }
  int radius_in_voxels() const { return int(std::lround(agent_radius / VOXEL)); }

  bool is_open(int x, int y) const {
    return x >= 0 && y >= 0 && x < voxels() && y < voxels() &&
           !cells[size_t(y / VOXELS_PER_CELL) * size_t(side) + size_t(x / VOXELS_PER_CELL)];
  }

  // Where the agent's centre may be, in a square of voxels.
  rcCompactHeightfield *floor(rcContext &context, int left, int top, int size) const {
    const float low[] = {float(left) * VOXEL, 0, float(top) * VOXEL};
    const float high[] = {float(left + size) * VOXEL, 9, float(top + size) * VOXEL};
    rcHeightfield *field = rcAllocHeightfield();
    require(rcCreateHeightfield(&context, *field, size, size, low, high, VOXEL, 1));
    for (int y = 0; y < size; y++)
      for (int x = 0; x < size; x++)
        if (is_open(left + x, top + y))
          require(rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1));
    rcCompactHeightfield *compact = rcAllocCompactHeightfield();
    require(rcBuildCompactHeightfield(&context, 3, 1, *field, *compact) &&
            rcErodeWalkableArea(&context, radius_in_voxels(), *compact));
    rcFreeHeightField(field);
    return compact;
  }
};

// The nanoseconds of a job, in the best of five runs.
template <class Job> double best_time(Job job) {
  double best = HUGE_VAL;
  for (int run = 0; run < 5; run++) {
    std::clock_t start = std::clock();
    job();
    best = std::min(best, 1e9 * double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}
