// Times GEOS at the job of bench/clip.lua. It finds only what is inside, which is half of what
// `clip` gives. Making GEOS's own geometries for the input is not timed.
//
// The input, as serve.hpp describes it, is how many vertices a line has, the numbers of all the
// lines, and those of the solid's ring.
#include <cmath>

#include <geos_c.h>

#include "serve.hpp"

namespace {

using Clip = std::function<GEOSGeometry *(const GEOSGeometry *)>;

GEOSCoordSequence *sequence(const double *numbers, size_t vertices) {
  return GEOSCoordSeq_copyFromBuffer(numbers, static_cast<unsigned>(vertices), 0, 0);
}

// What it counts is the length that is inside, which is measured once.
std::function<long()> job_of(const std::vector<GEOSGeometry *> &lines, const Clip &clip) {
  double total = 0;
  for (const GEOSGeometry *line : lines) {
    double length = 0;
    GEOSGeometry *inside = clip(line);
    GEOSLength(inside, &length);
    GEOSGeom_destroy(inside);
    total += length;
  }
  return [=] {
    for (const GEOSGeometry *line : lines) GEOSGeom_destroy(clip(line));
    return std::lround(total);
  };
}

} // namespace

int main() {
  std::ios::sync_with_stdio(false);
  initGEOS(nullptr, nullptr);
  size_t vertices = read_list<size_t>()[0];
  std::vector<double> numbers = read_list<double>(), ring = read_list<double>();
  std::vector<GEOSGeometry *> lines;
  for (size_t i = 0; i < numbers.size(); i += 2 * vertices)
    lines.push_back(GEOSGeom_createLineString(sequence(&numbers[i], vertices)));
  ring.insert(ring.end(), {ring[0], ring[1]});
  GEOSGeometry *solid = GEOSGeom_createPolygon(
      GEOSGeom_createLinearRing(sequence(ring.data(), ring.size() / 2)), nullptr, 0);
  Clip by_overlay = [&](const GEOSGeometry *line) { return GEOSIntersection(line, solid); };
  Clip by_rect = [&](const GEOSGeometry *line) {
    return GEOSClipByRect(line, ring[0], ring[1], ring[4], ring[5]);
  };
  std::map<std::string, std::function<long()>> jobs = {{"GEOS", job_of(lines, by_overlay)}};
  bool is_rect = ring.size() == 10 && ring[1] == ring[3] && ring[2] == ring[4];
  if (is_rect) jobs["ClipByRect"] = job_of(lines, by_rect);
  serve(lines.size(), jobs);
  return std::cin.eof() ? 0 : 1;
}
