// Times Clipper 6 at the jobs of bench/booleans.lua, with no Lua in the way.
//
// Usage: clipper intersection|difference|union|offset [DISTANCE]. Standard input holds the count of
// polygons, and for each its count of rings, and for each of those its count of vertices and their
// coordinates. The answer is a line "nanoseconds area", for the best of three runs.
#include <algorithm>
#include <cmath>
#include <ctime>
#include <iostream>
#include <polyclipping/clipper.hpp>
#include <string>
#include <vector>

namespace {

namespace cl = ClipperLib;

// Clipper works on a grid. This one keeps it to its faster, 64-bit arithmetic in most jobs.
constexpr double GRID = 1 << 17;

size_t read_count() {
  size_t count = 0;
  std::cin >> count;
  return count;
}

cl::cInt read_coordinate() {
  double x = 0;
  std::cin >> x;
  return std::llround(x * GRID);
}

// The first ring is made to turn left, and the holes right.
cl::Paths read_polygon() {
  cl::Paths rings(read_count());
  for (cl::Path &ring : rings) {
    ring.resize(read_count());
    for (cl::IntPoint &vertex : ring) {
      vertex.X = read_coordinate();
      vertex.Y = read_coordinate();
    }
    if (cl::Orientation(ring) != (&ring == rings.data())) cl::ReversePath(ring);
  }
  return rings;
}

cl::Paths combine(cl::ClipType operation, const cl::Paths &a, const cl::Paths &b) {
  cl::Clipper clipper;
  clipper.AddPaths(a, cl::ptSubject, true);
  clipper.AddPaths(b, cl::ptClip, true);
  cl::Paths result;
  clipper.Execute(operation, result, cl::pftNonZero, cl::pftNonZero);
  return result;
}

cl::Paths grow(const cl::Paths &polygon, double distance) {
  cl::ClipperOffset offset(2, 0.005 * distance * GRID);
  offset.AddPaths(polygon, cl::jtRound, cl::etClosedPolygon);
  cl::Paths result;
  offset.Execute(result, distance * GRID);
  return result;
}

std::vector<cl::Paths> run(const std::string &job, const std::vector<cl::Paths> &polygons,
                           const cl::Paths &all, double distance) {
  if (job == "union") return {combine(cl::ctUnion, all, {})};
  if (job == "offset") return {grow(all, distance)};
  std::vector<cl::Paths> results;
  if (job == "intersection") {
    for (size_t i = 1; i < polygons.size(); i += 2)
      results.push_back(combine(cl::ctIntersection, polygons[i - 1], polygons[i]));
    return results;
  }
  results.push_back(polygons[0]);
  for (size_t i = 1; i < polygons.size(); i++)
    results[0] = combine(cl::ctDifference, results[0], polygons[i]);
  return results;
}

} // namespace

int main(int argc, char **argv) try {
  std::vector<cl::Paths> polygons(read_count()), results;
  cl::Paths all;
  for (cl::Paths &polygon : polygons) {
    polygon = read_polygon();
    all.insert(all.end(), polygon.begin(), polygon.end());
  }
  if (argc < 2 || polygons.empty() || !std::cin) return 2;
  double best = HUGE_VAL, area = 0;
  for (int round = 0; round < 3; round++) {
    results.clear();
    std::clock_t start = std::clock();
    results = run(argv[1], polygons, all, argc > 2 ? std::stod(argv[2]) : 0);
    best = std::min(best, 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  for (const cl::Paths &result : results)
    for (const cl::Path &ring : result) area += cl::Area(ring) / (GRID * GRID);
  std::cout.precision(17);
  std::cout << best << ' ' << area << '\n';
  return 0;
} catch (const std::exception &problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
