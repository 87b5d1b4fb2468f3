// Times Box2D, Chipmunk, Boost.Geometry and GEOS at the jobs of bench/world.lua, with no Lua in the
// way. Each library supplies its index; the tests on the shapes are the usual inexact formulas.
//
// Usage: peers rays|pairs|crowd, with the input that serve.hpp describes.
#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <algorithm>
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>
#include <geos_c.h>
#include <iostream>
#include <string>
#include <vector>

#include "serve.hpp"

namespace {

struct Segment {
  cpVect from, to;
};

struct Circle {
  cpVect centre, step;
  double radius;
};

cpBB bounds(const Segment &s) {
  return cpBBExpand(cpBBNew(s.from.x, s.from.y, s.from.x, s.from.y), s.to);
}
cpBB bounds(const Circle &c) { return cpBBNewForCircle(c.centre, c.radius); }

double offset(const Segment &s, cpVect p) {
  return cpvcross(cpvsub(s.to, s.from), cpvsub(p, s.from));
}
bool splits(const Segment &a, const Segment &b) { return offset(a, b.from) * offset(a, b.to) <= 0; }
bool touch(const Segment &a, const Segment &b) { return splits(a, b) && splits(b, a); }

bool touch(const Circle &a, const Circle &b) {
  double reach = a.radius + b.radius;
  return cpvdistsq(a.centre, b.centre) <= reach * reach;
}

std::istream &operator>>(std::istream &in, Segment &s) {
  return in >> s.from.x >> s.from.y >> s.to.x >> s.to.y;
}

std::istream &operator>>(std::istream &in, Circle &c) {
  return in >> c.centre.x >> c.centre.y >> c.radius >> c.step.x >> c.step.y;
}

template <class Shape> cpBB box_of(void *shape) { return bounds(*static_cast<Shape *>(shape)); }

// A shot in flight, cut short by each wall that it meets.
class Flight {
  Segment shot;
  const b2DynamicTree *tree;
  double reach = 1;

public:
  Flight(const Segment &shot, const b2DynamicTree *tree) : shot(shot), tree(tree) {}
  bool has_hit() const { return reach < 1; }
  double meet(const void *candidate) {
    const Segment &wall = *static_cast<const Segment *>(candidate);
    if (touch(shot, wall)) {
      double before = offset(wall, shot.from), after = offset(wall, shot.to);
      reach = std::min(reach, before / (before - after));
    }
    return reach;
  }
  float RayCastCallback(const b2RayCastInput & /*input*/, int proxy) {
    return static_cast<float>(meet(tree->GetUserData(proxy)));
  }
};

b2Vec2 narrowed(cpVect p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }

void serve_rays() {
  std::vector<Segment> walls = read_list<Segment>(), shots = read_list<Segment>();
  b2DynamicTree box2d;
  cpSpatialIndex *chipmunk = cpBBTreeNew(box_of<Segment>, nullptr);
  for (size_t i = 0; i < walls.size(); i++) {
    cpBB box = bounds(walls[i]);
    box2d.CreateProxy({narrowed({box.l, box.b}), narrowed({box.r, box.t})}, &walls[i]);
    cpSpatialIndexInsert(chipmunk, &walls[i], i);
  }
  auto volley = [&](auto fly) {
    return [&, fly] {
      return std::count_if(shots.begin(), shots.end(), [&](const Segment &shot) {
        Flight flight{shot, &box2d};
        fly(flight, shot);
        return flight.has_hit();
      });
    };
  };
  auto in_box2d = [&](Flight &flight, const Segment &shot) {
    box2d.RayCast(&flight, {narrowed(shot.from), narrowed(shot.to), 1});
  };
  auto in_chipmunk = [&](Flight &flight, const Segment &shot) {
    auto meet = [](void *self, void *wall, void *) {
      return static_cast<Flight *>(self)->meet(wall);
    };
    cpSpatialIndexSegmentQuery(chipmunk, &flight, shot.from, shot.to, 1, meet, nullptr);
  };
  serve(shots.size(), {{"Box2D", volley(in_box2d)}, {"Chipmunk", volley(in_chipmunk)}});
  cpSpatialIndexFree(chipmunk);
}

// Counts each meeting pair once, from the earlier wall's search.
struct Tally {
  const Segment *wall = nullptr;
  long pairs = 0;
};

void count(Tally &tally, const Segment *other) {
  tally.pairs += tally.wall < other && touch(*tally.wall, *other);
}

long pairs_by_boost(const std::vector<Segment> &walls) {
  namespace geometry = boost::geometry;
  using Box = geometry::model::box<geometry::model::point<double, 2, geometry::cs::cartesian>>;
  using Leaf = std::pair<Box, const Segment *>;
  std::vector<Leaf> leaves;
  leaves.reserve(walls.size());
  for (const Segment &wall : walls) {
    cpBB box = bounds(wall);
    leaves.emplace_back(Box({box.l, box.b}, {box.r, box.t}), &wall);
  }
  geometry::index::rtree<Leaf, geometry::index::rstar<16>> packed(leaves);
  Tally tally;
  auto offer = boost::make_function_output_iterator([&](const Leaf &l) { count(tally, l.second); });
  for (const Leaf &leaf : leaves) {
    tally.wall = leaf.second;
    packed.query(geometry::index::intersects(leaf.first), offer);
  }
  return tally.pairs;
}

long pairs_by_geos(std::vector<Segment> &walls, const std::vector<GEOSGeometry *> &lines) {
  GEOSSTRtree *packed = GEOSSTRtree_create(10);
  for (size_t i = 0; i < walls.size(); i++) GEOSSTRtree_insert(packed, lines[i], &walls[i]);
  Tally tally;
  auto offer = [](void *wall, void *self) {
    count(*static_cast<Tally *>(self), static_cast<Segment *>(wall));
  };
  for (size_t i = 0; i < walls.size(); i++) {
    tally.wall = &walls[i];
    GEOSSTRtree_query(packed, lines[i], offer, &tally);
  }
  GEOSSTRtree_destroy(packed);
  return tally.pairs;
}

// Building the index is timed; making GEOS's own geometries is not.
void serve_pairs() {
  std::vector<Segment> walls = read_list<Segment>();
  initGEOS(nullptr, nullptr);
  std::vector<GEOSGeometry *> lines(walls.size());
  std::transform(walls.begin(), walls.end(), lines.begin(), [](const Segment &wall) {
    const double ends[] = {wall.from.x, wall.from.y, wall.to.x, wall.to.y};
    return GEOSGeom_createLineString(GEOSCoordSeq_copyFromBuffer(ends, 2, 0, 0));
  });
  serve(walls.size(), {{"Boost", [&] { return pairs_by_boost(walls); }},
                       {"GEOS", [&] { return pairs_by_geos(walls, lines); }}});
  for (GEOSGeometry *line : lines) GEOSGeom_destroy(line);
  finishGEOS();
}

// The crowd walks out and back, so that it stays dense. The hash's cells suit its circles.
void serve_crowd() {
  const size_t frames_each_way = 40;
  std::vector<Circle> crowd = read_list<Circle>();
  int cells = 10 * static_cast<int>(crowd.size());
  cpSpatialIndex *hash = cpSpaceHashNew(32, cells, box_of<Circle>, nullptr);
  for (size_t i = 0; i < crowd.size(); i++) cpSpatialIndexInsert(hash, &crowd[i], i);
  auto offer = [](void *a, void *b, cpCollisionID id, void *pairs) {
    *static_cast<long *>(pairs) += touch(*static_cast<Circle *>(a), *static_cast<Circle *>(b));
    return id;
  };
  auto walk = [&] {
    long pairs = 0;
    for (size_t frame = 0; frame < 2 * frames_each_way; frame++) {
      double sign = frame < frames_each_way ? 1 : -1;
      for (Circle &circle : crowd)
        circle.centre = cpvadd(circle.centre, cpvmult(circle.step, sign));
      cpSpatialIndexReindexQuery(hash, offer, &pairs);
    }
    return pairs;
  };
  serve(2 * frames_each_way * crowd.size(), {{"Chipmunk", walk}});
  cpSpatialIndexFree(hash);
}

} // namespace

int main(int argc, char **argv) {
  std::ios::sync_with_stdio(false);
  std::string job = argc == 2 ? argv[1] : "";
  if (job == "rays") serve_rays();
  else if (job == "pairs") serve_pairs();
  else if (job == "crowd") serve_crowd();
  else std::cerr << "usage: peers rays|pairs|crowd\n";
  return std::cin.eof() ? 0 : 1;
}
