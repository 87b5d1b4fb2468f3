// Times geom2d's C interface at the jobs of bench/c.lua.
//
// Usage: c JOB, or c VERB KIND KIND, with the input that serve.hpp describes. The system frees what
// a job has made.
#include <array>
#include <cmath>
#include <memory>

#include "context.hpp"
#include "serve.hpp"

namespace {

template <size_t Count> struct Row : std::array<double, Count> {
  friend std::istream &operator>>(std::istream &in, Row &row) {
    for (double &number : row) in >> number;
    return in;
  }
  geom2d_Vec vec(size_t first) const { return {this->at(first), this->at(first + 1)}; }
};

std::vector<geom2d_Shape> read_shapes(const std::string &kind) {
  std::vector<geom2d_Shape> shapes;
  if (kind == "circle")
    for (const auto &row : read_list<Row<3>>()) shapes.push_back(geom2d_circle(row.vec(0), row[2]));
  else
    for (const auto &row : read_list<Row<4>>())
      shapes.push_back((kind == "rect" ? geom2d_rect : geom2d_segment)(row.vec(0), row.vec(2)));
  return shapes;
}

geom2d_Item add(geom2d_World *world, const geom2d_Shape &shape) {
  geom2d_Item item;
  yes(geom2d_world_add(c, world, &shape, 1, geom2d_user_number(0), &item));
  return item;
}

geom2d_World *read_walls() {
  geom2d_World *world = nullptr;
  yes(geom2d_world(c, &world));
  for (const geom2d_Shape &wall : read_shapes("segment")) add(world, wall);
  return world;
}

// Serves a job that adds up what `count` returns for each input, which is `units` of work.
template <class Input, class Count>
void serve_each(const std::vector<Input> &inputs, size_t units, Count count) {
  auto job = [&] {
    size_t total = 0;
    for (const Input &input : inputs) total += count(input);
    return static_cast<long>(total);
  };
  serve(inputs.size() * units, {{"geom2d", job}});
}

template <class Verb>
void serve_verb(const std::string &first, const std::string &second, Verb verb) {
  std::vector<geom2d_Shape> as = read_shapes(first), bs = read_shapes(second);
  serve_each(bs, as.size(), [&](const geom2d_Shape &b) {
    size_t hits = 0;
    for (const geom2d_Shape &a : as) hits += yes(verb(&a, &b));
    return hits;
  });
}

void serve_named_verb(const std::string &name, const std::string &first,
                      const std::string &second) {
  geom2d_Hit hit;
  geom2d_Penetration way_out;
  if (name == "intersects")
    serve_verb(first, second, [](auto a, auto b) { return geom2d_intersects(c, a, b); });
  if (name == "raycast")
    serve_verb(first, second, [&](auto a, auto b) { return geom2d_raycast(c, a, b, &hit); });
  if (name == "penetration")
    serve_verb(first, second,
               [&](auto a, auto b) { return geom2d_penetration(c, a, b, &way_out); });
}

void serve_rays() {
  geom2d_World *world = read_walls();
  serve_each(read_shapes("segment"), 1, [&](const geom2d_Shape &shot) {
    geom2d_ItemHit hit;
    return yes(geom2d_world_raycast(c, world, &shot, nullptr, &hit));
  });
}

void serve_queries() {
  geom2d_World *world = read_walls();
  geom2d_Items found{};
  serve_each(read_shapes("circle"), 1, [&](const geom2d_Shape &blast) {
    yes(geom2d_world_query(c, world, &blast, nullptr, &found));
    return found.count;
  });
}

void serve_crowd() {
  const size_t frames_each_way = 40;
  std::vector<Row<5>> crowd = read_list<Row<5>>();
  std::vector<geom2d_Item> items(crowd.size());
  geom2d_World *world = nullptr;
  geom2d_ItemPairs pairs{};
  yes(geom2d_world(c, &world));
  for (size_t i = 0; i < crowd.size(); i++)
    items[i] = add(world, geom2d_circle(crowd[i].vec(0), crowd[i][2]));
  serve_each(std::vector<double>{1, -1}, frames_each_way * crowd.size(), [&](double sign) {
    size_t total = 0;
    for (size_t frame = 0; frame < frames_each_way; frame++) {
      for (size_t i = 0; i < crowd.size(); i++)
        yes(geom2d_world_translate(c, world, items[i], {sign * crowd[i][3], sign * crowd[i][4]}));
      yes(geom2d_world_pairs(c, world, nullptr, nullptr, &pairs));
      total += pairs.count;
    }
    return total;
  });
}

void serve_moves() {
  const size_t frames = 50;
  geom2d_World *world = read_walls();
  geom2d_Shape body = geom2d_rect({0, 0}, {20, 28});
  geom2d_Item walker = add(world, body);
  serve_each(read_list<Row<4>>(), frames, [&](const Row<4> &walk) {
    size_t blocked = 0;
    body.rect.corner = walk.vec(0);
    yes(geom2d_world_update(c, world, walker, &body, nullptr));
    for (size_t frame = 0; frame < frames; frame++) {
      geom2d_MoveEnd end;
      yes(geom2d_world_move(c, world, walker, walk.vec(2), nullptr, &end, nullptr));
      blocked += end.contact_count > 0;
    }
    return blocked;
  });
}

void serve_churn() {
  geom2d_World *world = read_walls();
  size_t turn = 0;
  serve_each(read_shapes("circle"), 1, [&](const geom2d_Shape &ball) {
    geom2d_Item item = add(world, ball), found;
    bool is_hit = ++turn % 20 == 0 && yes(geom2d_world_any(c, world, &ball, nullptr, &found));
    yes(geom2d_world_remove(c, world, item));
    return is_hit;
  });
}

void serve_rollback() {
  geom2d_World *world = read_walls(), *saved = nullptr;
  geom2d_Items items{};
  yes(geom2d_world_items(c, world, &items));
  yes(geom2d_world_prepare(c, world));
  yes(geom2d_world_clone(c, world, &saved));
  // Reading the clock takes a good share of one rollback, so a run has a hundred.
  auto job = [&] {
    for (int run = 0; run < 100; run++) {
      for (size_t i = 0; i < 10; i++) yes(geom2d_world_translate(c, world, items.at[i], {1, 0}));
      yes(geom2d_world_set(c, world, saved));
    }
    size_t count = 0;
    yes(geom2d_world_count(c, world, &count));
    return static_cast<long>(count);
  };
  serve(100, {{"geom2d", job}});
}

void serve_booleans() {
  std::vector<Row<16>> rows = read_list<Row<16>>();
  std::vector<std::array<geom2d_Shape, 2>> pairs(rows.size() / 2);
  for (size_t i = 0; i < 2 * pairs.size(); i++) {
    geom2d_Vec vertices[8];
    for (size_t k = 0; k < 8; k++) vertices[k] = rows[i].vec(2 * k);
    geom2d_Ring ring{vertices, 8};
    yes(geom2d_polygon(c, &ring, 1, &pairs[i / 2][i % 2]));
  }
  serve_each(pairs, 1, [](const std::array<geom2d_Shape, 2> &pair) {
    geom2d_Shape made{};
    bool is_made = yes(geom2d_intersection(c, &pair[0], &pair[1], &made));
    geom2d_shape_free(&made);
    return is_made;
  });
}

std::vector<geom2d_Vec> read_vertices() {
  std::vector<geom2d_Vec> vertices;
  for (const auto &row : read_list<Row<2>>()) vertices.push_back(row.vec(0));
  return vertices;
}

void serve_mirrors() {
  std::vector<geom2d_Vec> vertices = read_vertices();
  geom2d_Ring ring = {vertices.data(), vertices.size()};
  geom2d_Shape polygon{};
  yes(geom2d_polygon(c, &ring, 1, &polygon));
  serve_each(std::vector<geom2d_Matrix>(100, {-1, 0, 0, 1}), 1, [&](const geom2d_Matrix &mirror) {
    return yes(geom2d_transform(c, &polygon, mirror, {0, 0}));
  });
}

void serve_stations() {
  std::vector<geom2d_Vec> vertices = read_vertices();
  geom2d_Shape route{};
  yes(geom2d_polyline(c, vertices.data(), vertices.size(), &route));
  serve_each(read_list<double>(), 1, [&](double distance) {
    geom2d_Vec point, direction;
    yes(geom2d_along(c, &route, distance, &point, &direction));
    return direction.x > 0;
  });
}

void serve_paths() {
  std::vector<int> rock = read_list<int>();
  auto is_open = std::make_unique<bool[]>(rock.size());
  for (size_t i = 0; i < rock.size(); i++) is_open[i] = rock[i] == 0;
  auto side = static_cast<size_t>(std::sqrt(rock.size()));
  geom2d_Shape area{};
  geom2d_Navmesh *mesh = nullptr;
  geom2d_Vecs path{};
  yes(geom2d_tiles(c, is_open.get(), rock.size(), side, 1, 1, &area));
  yes(geom2d_navmesh(c, &area, nullptr, &mesh));
  serve_each(read_list<Row<4>>(), 1, [&](const Row<4> &trip) {
    yes(geom2d_navmesh_path(c, mesh, trip.vec(0), trip.vec(2), &path, nullptr));
    return path.count;
  });
}

} // namespace

int main(int argc, char **argv) {
  std::ios::sync_with_stdio(false);
  yes(geom2d_context(c, geom2d_system_allocate, nullptr));
  const std::map<std::string, void (*)()> jobs = {
      {"rays", serve_rays},         {"queries", serve_queries}, {"crowd", serve_crowd},
      {"moves", serve_moves},       {"churn", serve_churn},     {"rollback", serve_rollback},
      {"booleans", serve_booleans}, {"mirrors", serve_mirrors}, {"stations", serve_stations},
      {"paths", serve_paths}};
  if (argc == 4) serve_named_verb(argv[1], argv[2], argv[3]);
  else if (argc == 2 && jobs.count(argv[1])) jobs.at(argv[1])();
  else std::cerr << "usage: c JOB, or c VERB KIND KIND\n";
  return std::cin.eof() ? 0 : 1;
}
