// Times geom2d's C interface and Box2D at the jobs of bench/solids.lua.
//
// Usage: solids JOB, with the input that serve.hpp describes: the targets, and then the questions.
// For a job on pairs, each question is about the target of the same index. A timer's count is how
// many of its answers are the ones that geom2d gave in Lua.
#include <cmath>

#include "box2d_solids.hpp"
#include "context.hpp"
#include "serve.hpp"

namespace {

// What Box2D's floats may be off by, and what its sweep may, which aims for a skin and not a touch.
const double FLOAT_ERROR = 2e-3, SKIN_ERROR = 20 * b2_linearSlop;

b2Vec2 narrowed(geom2d_Vec p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }

// A solid is some points and a radius. Two points with no radius are the corners of a rect.
struct Solid {
  std::vector<geom2d_Vec> points;
  double radius = 0;
};

struct Question {
  double answer = 0;
  geom2d_Vec move{};
  Solid solid;
};

std::istream &operator>>(std::istream &in, Solid &solid) {
  size_t count = 0;
  in >> solid.radius >> count;
  solid.points.resize(count);
  for (geom2d_Vec &p : solid.points) in >> p.x >> p.y;
  return in;
}

std::istream &operator>>(std::istream &in, Question &q) {
  return in >> q.answer >> q.move.x >> q.move.y >> q.solid;
}

geom2d_Shape for_geom2d(const Solid &solid) {
  geom2d_Vec p = solid.points.front(), q = solid.points.back();
  if (solid.points.size() == 1) return geom2d_circle(p, solid.radius);
  if (solid.radius > 0) return geom2d_capsule(p, q, solid.radius);
  if (solid.points.size() == 2) return geom2d_rect(p, {q.x - p.x, q.y - p.y});
  geom2d_Ring ring{solid.points.data(), solid.points.size()};
  geom2d_Shape polygon{};
  yes(geom2d_polygon(c, &ring, 1, &polygon));
  return polygon;
}

box2d::Solid for_box2d(const Solid &solid) {
  std::vector<b2Vec2> points(solid.points.size());
  std::transform(solid.points.begin(), solid.points.end(), points.begin(), narrowed);
  b2Vec2 p = points.front(), q = points.back();
  if (points.size() == 2 && solid.radius == 0) points = {p, {q.x, p.y}, q, {p.x, q.y}};
  return box2d::solid_of(points, static_cast<float>(solid.radius));
}

// One library's form of the scene. A ray starts at its question's first point.
template <class Shape, class Ray, class Vec> struct Side {
  std::vector<Shape> targets, shapes;
  std::vector<Ray> rays;
  std::vector<Vec> moves;
};

std::vector<Question> questions;
Side<geom2d_Shape, geom2d_Shape, geom2d_Vec> ours;
Side<box2d::Solid, b2RayCastInput, b2Vec2> theirs;

void read_scene() {
  for (const Solid &solid : read_list<Solid>()) {
    ours.targets.push_back(for_geom2d(solid));
    theirs.targets.push_back(for_box2d(solid));
  }
  questions = read_list<Question>();
  for (const Question &q : questions) {
    geom2d_Vec from = q.solid.points[0], to = {from.x + q.move.x, from.y + q.move.y};
    ours.shapes.push_back(for_geom2d(q.solid));
    ours.rays.push_back(geom2d_segment(from, to));
    ours.moves.push_back(q.move);
    theirs.shapes.push_back(for_box2d(q.solid));
    theirs.rays.push_back({narrowed(from), narrowed(to), 1});
    theirs.moves.push_back(narrowed(q.move));
  }
}

// Checks the answers once, and gives a job that only asks.
template <class Ask> std::function<long()> job_of(Ask ask, double tolerance) {
  long agreed = 0;
  for (size_t i = 0; i < questions.size(); i++)
    agreed += std::abs(static_cast<double>(ask(i)) - questions[i].answer) <= tolerance;
  return [ask, agreed, count = questions.size()] {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += static_cast<double>(ask(i));
    return std::isnan(sum) ? 0 : agreed;
  };
}

template <class Ours, class Theirs>
void race(Ours in_geom2d, Theirs in_box2d, double tolerance = FLOAT_ERROR, size_t units = 1) {
  serve(units * questions.size(),
        {{"geom2d", job_of(in_geom2d, 0)}, {"Box2D", job_of(in_box2d, tolerance)}});
}

// The moves of one scene are all as long.
double sweep_tolerance() { return SKIN_ERROR / std::hypot(ours.moves[0].x, ours.moves[0].y); }

double found(geom2d_Status status, const double &result) { return yes(status) ? result : -1; }

void serve_pairs(const std::string &job) {
  geom2d_Hit hit;
  geom2d_ClosestPoints closest;
  geom2d_Penetration way_out;
  auto raycast = [&](size_t i) {
    return found(geom2d_raycast(c, &ours.rays[i], &ours.targets[i], &hit), hit.t);
  };
  auto distance = [&](size_t i) {
    return found(geom2d_distance(c, &ours.shapes[i], &ours.targets[i], &closest), closest.distance);
  };
  auto penetration = [&](size_t i) {
    return found(geom2d_penetration(c, &ours.shapes[i], &ours.targets[i], &way_out), way_out.depth);
  };
  auto sweep = [&](size_t i) {
    return found(geom2d_sweep(c, &ours.shapes[i], ours.moves[i], &ours.targets[i], &hit), hit.t);
  };
  auto their_sweep = [](size_t i) {
    return box2d::sweep(theirs.shapes[i], theirs.moves[i], theirs.targets[i]);
  };
  if (job == "raycast")
    race(raycast, [](size_t i) { return box2d::raycast(theirs.rays[i], theirs.targets[i]); });
  if (job == "distance")
    race(distance, [](size_t i) { return box2d::distance(theirs.shapes[i], theirs.targets[i]); });
  if (job == "penetration")
    race(penetration,
         [](size_t i) { return box2d::penetration(theirs.shapes[i], theirs.targets[i]); });
  if (job == "sweep") race(sweep, their_sweep, sweep_tolerance());
}

geom2d_World *filled_world() {
  geom2d_World *world = nullptr;
  yes(geom2d_world(c, &world));
  for (const geom2d_Shape &shape : ours.targets)
    yes(geom2d_world_add(c, world, &shape, 1, geom2d_user_number(0), nullptr));
  return world;
}

void serve_world(const std::string &job) {
  geom2d_World *world = filled_world();
  box2d::World tree(theirs.targets);
  geom2d_ItemHit hit;
  geom2d_ItemHits hits{};
  geom2d_Items items{};
  auto raycast = [&](size_t i) {
    return found(geom2d_world_raycast(c, world, &ours.rays[i], nullptr, &hit), hit.t);
  };
  auto raycast_all = [&](size_t i) {
    yes(geom2d_world_raycast_all(c, world, &ours.rays[i], nullptr, &hits));
    return hits.count;
  };
  auto sweep = [&](size_t i) {
    return found(geom2d_world_sweep(c, world, &ours.shapes[i], ours.moves[i], nullptr, &hit),
                 hit.t);
  };
  auto query = [&](size_t i) {
    yes(geom2d_world_query(c, world, &ours.shapes[i], nullptr, &items));
    return items.count;
  };
  auto add = [&](size_t i) { // the query makes the world build its index
    geom2d_world_free(world);
    world = filled_world();
    return query(i);
  };
  if (job == "world:raycast") race(raycast, [&](size_t i) { return tree.raycast(theirs.rays[i]); });
  if (job == "world:raycast_all")
    race(raycast_all, [&](size_t i) { return tree.raycast_all(theirs.rays[i]); });
  if (job == "world:sweep")
    race(
        sweep, [&](size_t i) { return tree.sweep(theirs.shapes[i], theirs.moves[i]); },
        sweep_tolerance());
  if (job == "world:query") race(query, [&](size_t i) { return tree.query(theirs.shapes[i]); });
  if (job == "world:add")
    race(
        add, [](size_t i) { return box2d::World(theirs.targets).query(theirs.shapes[i]); }, 0,
        ours.targets.size());
}

} // namespace

int main(int argc, char **argv) {
  std::ios::sync_with_stdio(false);
  if (argc != 2) {
    std::cerr << "usage: solids JOB\n";
    return 1;
  }
  std::string job = argv[1];
  yes(geom2d_context(c, geom2d_system_allocate, nullptr));
  read_scene();
  if (job.find("world:") == 0) serve_world(job);
  else serve_pairs(job);
  return std::cin.eof() ? 0 : 1;
}
