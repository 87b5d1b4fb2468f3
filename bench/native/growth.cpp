// The jobs of bench/interfaces.lua, through geom2d's C interface.
//
// Usage: growth JOB, with the input that serve.hpp describes. The scene is one list of points. The
// system frees what a job has set up.
#include <cmath>

#include "context.hpp"
#include "serve.hpp"

static std::istream &operator>>(std::istream &in, geom2d_Vec &v) { return in >> v.x >> v.y; }

namespace {

using Points = std::vector<geom2d_Vec>;
using Job = std::function<size_t()>;

constexpr double RADIUS = 1000, PLOT = 60, CRATE = 16;
constexpr uint32_t WALL = 1, BODY = 2;

Points points;
std::vector<geom2d_Item> items; // of the latest world

double point_count() { return static_cast<double>(points.size()); }

geom2d_Shape coast(double shift) {
  geom2d_Ring ring = {points.data(), points.size()};
  geom2d_Shape polygon{};
  yes(geom2d_polygon(c, &ring, 1, &polygon));
  if (shift != 0) yes(geom2d_translate(c, &polygon, {shift, 0}));
  return polygon;
}

geom2d_Shape route() {
  geom2d_Shape line{};
  yes(geom2d_polyline(c, points.data(), points.size(), &line));
  return line;
}

geom2d_Shape field_area() {
  double side = PLOT * std::ceil(std::sqrt(point_count()));
  return geom2d_rect({0, 0}, {side, side});
}

geom2d_World *make_world(bool of_circles = false) {
  geom2d_World *world = nullptr;
  yes(geom2d_world(c, &world));
  items.resize(points.size());
  for (size_t i = 0; i < points.size(); i++) {
    geom2d_Shape s =
        of_circles ? geom2d_circle(points[i], CRATE) : geom2d_rect(points[i], {CRATE, CRATE});
    yes(geom2d_world_add(c, world, &s, BODY, geom2d_user_number(0), &items[i]));
  }
  return world;
}

geom2d_Navmesh *mesh_of(geom2d_World *world) {
  geom2d_Shape area = field_area(), body = geom2d_rect({-2, -2}, {4, 4});
  geom2d_Navmesh *mesh = nullptr;
  yes(geom2d_world_navmesh(c, world, &area, &body, nullptr, &mesh));
  return mesh;
}

// A job that counts the indices of the points for which a test holds.
template <class Test> Job for_each_point(Test test) {
  return [=]() mutable {
    size_t count = 0;
    for (size_t i = 0; i < points.size(); i++) count += test(i);
    return count;
  };
}

// These free what a call has made, and count it.
size_t freed(geom2d_Status status, geom2d_Shape *made) {
  geom2d_shape_free(made);
  return yes(status);
}

size_t freed(geom2d_Shapes *made) {
  for (size_t i = 0; i < made->count; i++) geom2d_shape_free(&made->at[i]);
  return made->count;
}

size_t freed(geom2d_Navmesh *mesh) {
  geom2d_navmesh_free(mesh);
  return 1;
}

Job transform_job() {
  return [polygon = coast(0)]() mutable {
    return yes(geom2d_transform(c, &polygon, {-1, 0, 0, 1}, {0, 0}));
  };
}

Job along_job() {
  geom2d_Shape line = route();
  double length = 0;
  yes(geom2d_length(c, &line, &length));
  return for_each_point([line, stride = length / point_count()](size_t i) {
    geom2d_Vec point, direction;
    return yes(geom2d_along(c, &line, static_cast<double>(i + 1) * stride, &point, &direction)) &&
           point.x > 0;
  });
}

Job polygon_job() {
  return [] {
    geom2d_Shape circle = geom2d_circle({0, 0}, RADIUS), made{};
    return freed(
        geom2d_polygon_of_solid(c, &circle, 5 * RADIUS / (point_count() * point_count()), &made),
        &made);
  };
}

Job clip_job() {
  return [line = route(), island = coast(RADIUS), inside = geom2d_Shapes{},
          outside = geom2d_Shapes{}]() mutable {
    yes(geom2d_clip(c, &line, &island, &inside, &outside));
    freed(&outside);
    return freed(&inside);
  };
}

Job fill_job() {
  return [other = coast(RADIUS)] {
    geom2d_Ring rings[2] = {{points.data(), points.size()}, {}};
    geom2d_Shape made{};
    yes(geom2d_vertices(c, &other, &rings[1]));
    return freed(geom2d_fill(c, rings, 2, &made), &made);
  };
}

Job decompose_job() {
  return [polygon = coast(0), pieces = geom2d_Shapes{}]() mutable {
    const geom2d_DecomposeOptions limits = {8, 0.25};
    yes(geom2d_decompose(c, &polygon, &limits, &pieces));
    return freed(&pieces);
  };
}

Job delaunay_job() {
  return [vertices = geom2d_Vecs{}, triangles = geom2d_Triangles{}]() mutable {
    yes(geom2d_delaunay(c, points.data(), points.size(), &vertices, &triangles));
    return triangles.count;
  };
}

Job voronoi_job() {
  return [area = field_area(), cells = geom2d_Shapes{}]() mutable {
    yes(geom2d_voronoi(c, points.data(), points.size(), &area, &cells));
    return freed(&cells);
  };
}

Job filter_job() {
  return for_each_point([world = make_world(), hits = geom2d_Contacts{}](size_t i) mutable {
    geom2d_Filter filter{};
    filter.slide = WALL;
    filter.cross = BODY;
    filter.except = items.data();
    yes(geom2d_world_check(c, world, items[i], {PLOT, 0}, &filter, nullptr, &hits));
    return hits.count > 0;
  });
}

Job side_job() {
  geom2d_World *world = make_world();
  for (size_t i = 0; i < items.size(); i += 2)
    yes(geom2d_world_one_way(c, world, items[i], {0, -1}));
  return for_each_point([world](size_t i) {
    geom2d_Vec side;
    return yes(geom2d_world_side(c, world, items[i], &side));
  });
}

Job turn_job() {
  geom2d_World *world = make_world();
  geom2d_Shape shape = geom2d_rect({0, 0}, {2 * CRATE * (point_count() + 1), CRATE});
  geom2d_Item plank;
  yes(geom2d_world_add(c, world, &shape, WALL, geom2d_user_number(0), &plank));
  return [world, plank, pushes = geom2d_Pushes{}]() mutable {
    size_t touched = 0;
    for (double angle : {-0.1 / point_count(), 0.1 / point_count()}) {
      yes(geom2d_world_turn(c, world, plank, angle, {0, 0}, BODY, nullptr, &pushes));
      touched += pushes.count;
    }
    return touched;
  };
}

Job crowd_job() {
  geom2d_World *start = make_world(true), *world = nullptr;
  yes(geom2d_world_clone(c, start, &world));
  Points wishes(points.size());
  for (size_t i = 0; i < wishes.size(); i++) wishes[i].x = i % 2 ? -3 : 3;
  return [=] {
    Points steps(points.size());
    yes(geom2d_world_set(c, world, start));
    for (int frame = 0; frame < 10; frame++)
      yes(geom2d_world_crowd(c, world, items.data(), items.size(), wishes.data(), steps.data(),
                             nullptr));
    return for_each_point([&](size_t i) { return steps[i].y > 0; })();
  };
}

Job navmesh_job() {
  return [world = make_world()] { return freed(mesh_of(world)); };
}

Job update_job() {
  geom2d_World *world = make_world();
  return [world, mesh = mesh_of(world), plot = geom2d_rect({0, 0}, {PLOT, PLOT})] {
    for (double step : {-3.0, 3.0}) {
      yes(geom2d_world_translate(c, world, items[0], {step, 0}));
      yes(geom2d_navmesh_update(c, mesh, world, &plot, nullptr));
    }
    return size_t{1};
  };
}

Job clone_job() {
  return [mesh = mesh_of(make_world())] {
    geom2d_Navmesh *copy = nullptr;
    yes(geom2d_navmesh_clone(c, mesh, &copy));
    return freed(copy);
  };
}

Job nearest_job() {
  return for_each_point([mesh = mesh_of(make_world())](size_t i) {
    geom2d_Vec p = points[i], start = {3, 3}, found;
    return yes(geom2d_navmesh_nearest(c, mesh, {p.x + 1, p.y + 5}, &start, &found)) &&
           found.x < p.x;
  });
}

Job field_job() {
  geom2d_Field *field = nullptr;
  return [field, mesh = mesh_of(make_world())]() mutable {
    return yes(geom2d_navmesh_field(c, mesh, {3, 3}, &field));
  };
}

Job next_job() {
  geom2d_Field *field = nullptr;
  yes(geom2d_navmesh_field(c, mesh_of(make_world()), {3, 3}, &field));
  return for_each_point([field](size_t i) {
    geom2d_Vec next;
    return yes(geom2d_field_next(c, field, {points[i].x - 5, points[i].y - 5}, &next, nullptr));
  });
}

} // namespace

int main(int argc, char **argv) {
  const std::map<std::string, Job (*)()> jobs = {
      {"transform", transform_job}, {"along", along_job},     {"polygon", polygon_job},
      {"clip", clip_job},           {"fill", fill_job},       {"decompose", decompose_job},
      {"delaunay", delaunay_job},   {"voronoi", voronoi_job}, {"filter", filter_job},
      {"side", side_job},           {"turn", turn_job},       {"crowd", crowd_job},
      {"navmesh", navmesh_job},     {"update", update_job},   {"clone", clone_job},
      {"nearest", nearest_job},     {"field", field_job},     {"next", next_job}};
  if (argc != 2 || !jobs.count(argv[1])) {
    std::cerr << "usage: growth JOB\n";
    return 1;
  }
  yes(geom2d_context(c, geom2d_system_allocate, nullptr));
  points = read_list<geom2d_Vec>();
  Job job = jobs.at(argv[1])();
  serve(1, {{"geom2d", [&] { return static_cast<long>(job()); }}});
  return std::cin.eof() ? 0 : 1;
}
