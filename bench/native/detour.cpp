// Times Detour at the paths of bench/paths.lua, with no Lua in the way.
//
// Standard input holds the side of a square grid, its cells with 1 for a solid one, and then
// "x1 y1 x2 y2" for each path. Recast makes the mesh, with one voxel for each cell. The answer is
// the nanoseconds for a path in the best of three runs, and then the length of each, or -1.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>
#include <stdexcept>
#include <vector>

namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast or Detour failed");
}

rcPolyMesh *read_polygons() {
  int side = 0;
  std::cin >> side;
  rcContext context(false);
  rcHeightfield *field = rcAllocHeightfield();
  const float low[] = {0, 0, 0}, high[] = {float(side), 9, float(side)};
  require(rcCreateHeightfield(&context, *field, side, side, low, high, 1, 1));
  for (int i = 0, solid = 0; i < side * side && std::cin >> solid; i++)
    if (!solid) require(rcAddSpan(&context, *field, i % side, i / side, 0, 1, RC_WALKABLE_AREA, 1));
  rcCompactHeightfield *compact = rcAllocCompactHeightfield();
  rcContourSet *contours = rcAllocContourSet();
  rcPolyMesh *polygons = rcAllocPolyMesh();
  require(rcBuildCompactHeightfield(&context, 3, 1, *field, *compact) &&
          rcBuildDistanceField(&context, *compact) &&
          rcBuildRegions(&context, *compact, 0, 0, 400) &&
          rcBuildContours(&context, *compact, 0.1F, 0, *contours) &&
          rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons));
  std::fill_n(polygons->flags, polygons->npolys, 1);
  return polygons;
}

dtNavMesh *navmesh_of(const rcPolyMesh &polygons) {
  dtNavMeshCreateParams params = {};
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = polygons.flags;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.cs = params.ch = params.walkableClimb = 1;
  params.buildBvTree = true;
  std::copy_n(polygons.bmin, 3, params.bmin);
  std::copy_n(polygons.bmax, 3, params.bmax);
  unsigned char *data = nullptr;
  int size = 0;
  dtNavMesh *mesh = dtAllocNavMesh();
  require(dtCreateNavMeshData(&params, &data, &size) &&
          dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)));
  return mesh;
}

struct Trip {
  float start[3], goal[3];
  double length;
};

double find_length(const dtNavMeshQuery &query, const Trip &trip) {
  enum { LONGEST = 8192 };
  static dtPolyRef corridor[LONGEST];
  static float bends[LONGEST][3];
  const float extent[] = {0.1F, 2, 0.1F};
  const dtQueryFilter filter;
  dtPolyRef first = 0, last = 0;
  int count = 0, bend_count = 0;
  query.findNearestPoly(trip.start, extent, &filter, &first, nullptr);
  query.findNearestPoly(trip.goal, extent, &filter, &last, nullptr);
  query.findPath(first, last, trip.start, trip.goal, &filter, corridor, &count, LONGEST);
  if (count == 0 || corridor[count - 1] != last) return -1;
  query.findStraightPath(trip.start, trip.goal, corridor, count, bends[0], nullptr, nullptr,
                         &bend_count, LONGEST);
  double length = 0;
  for (int i = 1; i < bend_count; i++) length += rcVdist(bends[i - 1], bends[i]);
  return length;
}

void time_detour() {
  const rcPolyMesh *polygons = read_polygons();
  dtNavMeshQuery query;
  require(dtStatusSucceed(query.init(navmesh_of(*polygons), polygons->npolys + 1)));
  std::vector<Trip> trips;
  for (Trip t = {{0, 1, 0}, {0, 1, 0}, 0};
       std::cin >> t.start[0] >> t.start[2] >> t.goal[0] >> t.goal[2];)
    trips.push_back(t);
  double nanoseconds = HUGE_VAL;
  for (int run = 0; run < 3; run++) {
    std::clock_t start = std::clock();
    for (Trip &trip : trips) trip.length = find_length(query, trip);
    nanoseconds = std::min(nanoseconds, 1e9 * double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::cout << nanoseconds / double(trips.size()) << '\n';
  for (const Trip &trip : trips) std::cout << trip.length << '\n';
}

} // namespace

int main() try {
  time_detour();
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
