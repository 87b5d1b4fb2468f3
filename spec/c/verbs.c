/* Questions about two shapes, and the same on plain numbers. */
#include "support/make.h"

static void predicates(geom2d_Context *c) {
  geom2d_Shape room = rect(0, 0, 10, 10), door = segment(10, 4, 10, 6), guest = circle(14, 5, 1);
  YES(geom2d_intersects(c, &room, &door));
  NO(geom2d_intersects(c, &room, &guest));
  YES(geom2d_contains(c, &room, &door));
  NO(geom2d_contains(c, &door, &room));
  YES(geom2d_within(c, &guest, &door, 3));
  NO(geom2d_within(c, &guest, &door, nextafter(3, 0)));
}

static void intersections(geom2d_Context *c) {
  const geom2d_Vec corners[] = {{2, 0}, {4, 0}, {5, 1}, {7, -1}, {7, 3}, {2, 3}};
  geom2d_Shape shot = segment(0, 0, 10, 0), rock = polygon_of(c, corners, COUNT(corners));
  geom2d_Shapes places = {0};
  OK(geom2d_intersections(c, &shot, &rock, &places));
  EXPECT(places.count == 3 && is_same(c, places.at[0], segment(2, 0, 4, 0)) &&
         is_same(c, places.at[1], geom2d_point(V(6, 0))) &&
         is_same(c, places.at[2], geom2d_point(V(7, 0))));

  geom2d_Shape level = geom2d_line(V(0, 0), V(1, 0));
  geom2d_Shape tilted = geom2d_line(V(0, 1), V(1e308, nextafter(1, 0)));
  STATUS(GEOM2D_INVALID, geom2d_intersections(c, &level, &tilted, &places));
  EXPECT(places.count == 3 && is_same(c, places.at[0], segment(2, 0, 4, 0)));

  geom2d_Shape inside = circle(3, 2, 0.5);
  OK(geom2d_intersections(c, &inside, &rock, &places));
  EXPECT(places.count == 0);
  GEOM2D_LIST_FREE(&places);
  geom2d_shape_free(&rock);
}

static void distance_and_penetration(geom2d_Context *c) {
  geom2d_Shape ball = circle(0, 0, 1), far = rect(5, -1, 2, 2), near = rect(-5, 0.25, 10, 10);
  geom2d_ClosestPoints closest;
  OK(geom2d_distance(c, &ball, &far, &closest));
  EXPECT(closest.distance == 4 && is_at(closest.on_a, 1, 0) && is_at(closest.on_b, 5, 0));

  geom2d_Penetration way_out;
  YES(geom2d_penetration(c, &ball, &near, &way_out));
  NO(geom2d_penetration(c, &ball, &far, &way_out));
  EXPECT(way_out.depth == 0.75 && is_at(way_out.normal, 0, -1));
}

static void raycast_and_sweep(geom2d_Context *c) {
  geom2d_Shape wall = rect(6, -5, 1, 10), ray = geom2d_ray(V(0, 0), V(2, 0));
  geom2d_Shape short_cast = segment(0, 0, 2, 0), ball = circle(0, 1, 2), dot = circle(0, 0, 0);
  geom2d_Hit hit;
  YES(geom2d_raycast(c, &ray, &wall, &hit));
  NO(geom2d_raycast(c, &short_cast, &wall, &hit));
  EXPECT(hit.t == 3 && is_at(hit.point, 6, 0) && is_at(hit.normal, -1, 0));

  YES(geom2d_sweep(c, &ball, V(8, 0), &wall, &hit));
  NO(geom2d_sweep(c, &ball, V(4, 0), &wall, &hit));
  EXPECT(hit.t == 0.5 && is_at(hit.point, 6, 1) && is_at(hit.normal, -1, 0));

  geom2d_Shape dented = star(c, V(0, 0), 4, 1, 8);
  INVALID(1, geom2d_sweep(c, &dented, V(8, 0), &wall, &hit));
  INVALID(1, geom2d_sweep(c, &dot, V(8, 0), &wall, &hit));
  geom2d_shape_free(&dented);
}

static void relate(geom2d_Context *c) {
  geom2d_Shape a = segment(0, 0, 4, 0);
  geom2d_Shape others[] = {
      [GEOM2D_CROSS] = segment(1, -1, 1, 1),   [GEOM2D_TOUCH] = segment(4, -1, 4, 1),
      [GEOM2D_APART] = segment(6, -1, 6, 1),   [GEOM2D_PARALLEL] = segment(0, 1, 4, 1),
      [GEOM2D_OVERLAP] = segment(2, 0, 9, 0),  [GEOM2D_ABUT] = segment(4, 0, 9, 0),
      [GEOM2D_COLLINEAR] = segment(5, 0, 9, 0)};
  for (size_t kind = 0; kind < COUNT(others); kind++) {
    geom2d_Relation relation;
    CASE("kind %zu", kind);
    OK(geom2d_relate(c, &a, &others[kind], &relation));
    EXPECT(relation.kind == (geom2d_RelationKind)kind);
    EXPECT(relation.has_times == (kind <= GEOM2D_APART));
    if (relation.has_times) EXPECT(relation.r == others[kind].points[0].x / 4 && relation.s == 0.5);
  }
}

static void plain_numbers(geom2d_Context *c) {
  geom2d_Meeting met;
  YES(geom2d_segment_segment(c, V(0, 0), V(4, 4), V(0, 2), V(2, 0), &met));
  EXPECT(met.count == 1 && is_at(met.points[0], 1, 1));
  YES(geom2d_segment_segment(c, V(0, 0), V(4, 0), V(3, 0), V(9, 0), &met));
  NO(geom2d_segment_segment(c, V(0, 0), V(4, 0), V(3, 1), V(9, 1), &met));
  EXPECT(met.count == 2 && is_at(met.points[0], 3, 0) && is_at(met.points[1], 4, 0));

  YES(geom2d_segment_circle(c, V(0, 0), V(9, 0), V(0, 0), 2, &met));
  NO(geom2d_segment_circle(c, V(0, 0), V(1, 0), V(0, 0), 2, &met));
  EXPECT(met.count == 1 && is_at(met.points[0], 2, 0));

  YES(geom2d_ray_circle(c, V(0, 0), V(1, 0), V(5, 0), 2, &met));
  NO(geom2d_ray_circle(c, V(0, 0), V(-1, 0), V(5, 0), 2, &met));
  INVALID(2, geom2d_ray_circle(c, V(0, 0), V(0, 0), V(5, 0), 2, &met));
  EXPECT(met.count == 2 && is_at(met.points[0], 3, 0) && is_at(met.points[1], 7, 0));

  for (int wanted = -1; wanted <= 1; wanted++) {
    int turn = 9;
    OK(geom2d_orient(c, V(0, 0), V(1, 0), V(2, wanted * 1e-300), &turn));
    EXPECT(turn == wanted);
  }
}

static void segment_pairs(geom2d_Context *c) {
  const geom2d_Segment walls[] = {{{0, 0}, {4, 0}}, {{2, -1}, {2, 1}}, {{4.5, 0}, {9, 0}}};
  geom2d_IndexPairs pairs = {0};
  OK(geom2d_segment_pairs(c, walls, 3, 0.5, &pairs));
  EXPECT(pairs.count == 2 && pairs.at[0].first == 0 && pairs.at[0].second == 1 &&
         pairs.at[1].first == 0 && pairs.at[1].second == 2);
  OK(geom2d_segment_pairs(c, walls, 3, 0, &pairs));
  EXPECT(pairs.count == 1);
  OK(geom2d_segment_pairs(c, NULL, 0, 0, &pairs));
  EXPECT(pairs.count == 0);
  GEOM2D_LIST_FREE(&pairs);
}

int main(void) {
  RUN(predicates);
  RUN(intersections);
  RUN(distance_and_penetration);
  RUN(raycast_and_sweep);
  RUN(relate);
  RUN(plain_numbers);
  RUN(segment_pairs);
  return exit_status();
}
