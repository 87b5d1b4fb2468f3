// Times Detour at the paths of bench/paths.lua, with no Lua in the way.
//
// Standard input holds a level (recast.hpp), and then "x1 y1 x2 y2" for each path. The answer is
// the length of each, or -1 if Detour gives no whole path, and then the nanoseconds for one of the
// others.
#include "recast.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>

namespace {

rcPolyMesh *polygons_of(const Level &level) {
  rcContext context(false);
  rcCompactHeightfield *compact = level.floor(context, 0, 0, level.voxels());
  rcContourSet *contours = rcAllocContourSet();
  rcPolyMesh *polygons = rcAllocPolyMesh();
  require(rcBuildDistanceField(&context, *compact) &&
          rcBuildRegions(&context, *compact, 0, 0, 400 * VOXELS_PER_CELL * VOXELS_PER_CELL) &&
          rcBuildContours(&context, *compact, OUTLINE_ERROR, 0, *contours) &&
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
  params.cs = VOXEL;
  params.ch = params.walkableClimb = 1;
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
};

double find_length(const dtNavMeshQuery &query, const Trip &trip) {
  enum { LONGEST = 8192 };
  static dtPolyRef corridor[LONGEST];
  static float bends[LONGEST][3];
  const float extent[] = {0.5F, 2, 0.5F};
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
  const rcPolyMesh *polygons = polygons_of(Level(std::cin));
  dtNavMeshQuery query;
  require(dtStatusSucceed(query.init(navmesh_of(*polygons), polygons->npolys + 1)));
  std::vector<Trip> trips;
  for (Trip t = {{0, 1, 0}, {0, 1, 0}};
       std::cin >> t.start[0] >> t.start[2] >> t.goal[0] >> t.goal[2];) {
    double length = find_length(query, t);
    std::cout << length << '\n';
    if (length >= 0) trips.push_back(t);
  }
  double nanoseconds = best_time([&] {
    for (const Trip &trip : trips) require(find_length(query, trip) >= 0);
  });
  std::cout << nanoseconds / double(trips.size()) << '\n';
}

} // namespace

int main() try {
  time_detour();
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
