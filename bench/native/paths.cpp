// Times the rivals of bench/paths.lua, with no Lua in the way. Standard input holds the scene.
//
// paths detour: the side of a square grid, its cells with 1 for a solid one, and then "x1 y1 x2 y2"
//   for each path. Recast makes the mesh, with one voxel for each cell. It prints the nanoseconds
//   that Detour takes for a path, and then the length of each, or -1.
// paths clipper: a distance, and then each ring as its number of vertices and their coordinates. It
//   prints the nanoseconds that Clipper 6 takes to grow them, with chords as fine as geom2d's.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>
#include <polyclipping/clipper.hpp>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("Recast or Detour failed");
}

template <class Job> double best_nanoseconds(int runs, Job job) {
  double best = HUGE_VAL;
  for (int run = 0; run < runs; run++) {
    std::clock_t start = std::clock();
    job();
    best = std::min(best, 1e9 * double(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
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
  double nanoseconds = best_nanoseconds(3, [&] {
    for (Trip &trip : trips) trip.length = find_length(query, trip);
  });
  std::cout << nanoseconds / double(trips.size()) << '\n';
  for (const Trip &trip : trips) std::cout << trip.length << '\n';
}

void time_clipper() {
  const double scale = 1 << 17;
  double distance = 0;
  std::cin >> distance;
  ClipperLib::Paths rings;
  for (size_t count = 0; std::cin >> count;) {
    rings.emplace_back();
    for (double x = 0, y = 0; rings.back().size() < count && std::cin >> x >> y;)
      rings.back().emplace_back(std::llround(x * scale), std::llround(y * scale));
  }
  std::cout << best_nanoseconds(9, [&] {
    ClipperLib::ClipperOffset offset(2, 0.005 * distance * scale);
    ClipperLib::Paths grown;
    offset.AddPaths(rings, ClipperLib::jtRound, ClipperLib::etClosedPolygon);
    offset.Execute(grown, distance * scale);
  }) << '\n';
}

} // namespace

int main(int argc, char **argv) try {
  if (argc > 1 && std::string(argv[1]) == "detour") time_detour();
  else time_clipper();
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
