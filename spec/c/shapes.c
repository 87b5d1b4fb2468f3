/* Making, changing and measuring shapes. */
#include "support/make.h"

static const geom2d_Vec outer[] = {{0, 0}, {8, 0}, {8, 6}, {0, 6}};
static const geom2d_Vec inner[] = {{1, 1}, {3, 1}, {3, 5}, {1, 5}};

static bool is_ring(geom2d_Ring ring, const geom2d_Vec *vertices, size_t count) {
  if (ring.count != count) return false;
  for (size_t i = 0; i < count; i++)
    if (!is_at(ring.vertices[i], vertices[i].x, vertices[i].y)) return false;
  return true;
}

static void contexts(geom2d_Context *c) {
  geom2d_Context other;
  EXPECT(geom2d_context(NULL, geom2d_system_allocate, NULL) == GEOM2D_INVALID);
  EXPECT(geom2d_context(&other, NULL, NULL) == GEOM2D_INVALID);
  EXPECT(other.argument == 1 && other.message[0] != '\0');
  OK(geom2d_context(&other, geom2d_system_allocate, c));
  EXPECT(other.allocator.allocate == geom2d_system_allocate && other.allocator.data == c);

  double *block = geom2d_system_allocate(NULL, NULL, 0, 3 * sizeof *block);
  if (EXPECT(block != NULL) && block) block[2] = 1;
  geom2d_system_allocate(NULL, block, 3 * sizeof *block, 0);
}

static void plain_shapes_hold_their_numbers(geom2d_Context *c) {
  geom2d_Vec a = geom2d_vec(1, 2), b = geom2d_vec(3, 4);
  struct {
    geom2d_Shape shape;
    const char *name;
    size_t count;
  } rows[] = {{geom2d_point(a), "point", 2},      {geom2d_segment(a, b), "segment", 4},
              {geom2d_ray(a, b), "ray", 4},       {geom2d_line(a, b), "line", 4},
              {geom2d_circle(a, 3), "circle", 3}, {geom2d_capsule(a, b, 5), "capsule", 5},
              {geom2d_rect(a, b), "rect", 4}};
  for (size_t kind = 0; kind < COUNT(rows); kind++) {
    const geom2d_Shape *shape = &rows[kind].shape;
    double numbers[5];
    size_t count = 0;
    CASE("%s", rows[kind].name);
    EXPECT(shape->kind == (geom2d_Kind)kind && strcmp(geom2d_type(shape), rows[kind].name) == 0);
    OK(geom2d_unpack(c, shape, numbers, &count));
    EXPECT(count == rows[kind].count);
    for (size_t i = 0; i < count; i++)
      EXPECT(numbers[i] == (double)i + 1 && shape->numbers[i] == numbers[i]);
  }
  EXPECT(rows[GEOM2D_CIRCLE].shape.circle.radius == 3);
  EXPECT(is_at(rows[GEOM2D_RECT].shape.rect.size, 3, 4));
  EXPECT(is_at(rows[GEOM2D_RAY].shape.points[1], 3, 4));
  EXPECT(!geom2d_type(NULL) && !geom2d_type(&(geom2d_Shape){.kind = (geom2d_Kind)99}));
  EXPECT(meter.requests == 0);
}

static void a_polyline_copies_its_vertices(geom2d_Context *c) {
  geom2d_Vec given[] = {outer[0], outer[1], outer[2]};
  geom2d_Shape chain;
  geom2d_Ring vertices;
  double length, numbers[5];
  size_t count = 9;
  INVALID(1, geom2d_polyline(c, given, 1, &chain));
  OK(geom2d_polyline(c, given, 3, &chain));
  given[1].x = 99;
  OK(geom2d_vertices(c, &chain, &vertices));
  OK(geom2d_length(c, &chain, &length));
  OK(geom2d_unpack(c, &chain, numbers, &count));
  EXPECT(is_ring(vertices, outer, 3) && length == 14 && count == 0);
  EXPECT(strcmp(geom2d_type(&chain), "polyline") == 0);

  geom2d_shape_free(&chain);
  EXPECT(is_same(c, chain, geom2d_point(V(0, 0))));
  geom2d_shape_free(&chain);
  geom2d_shape_free(NULL);
}

static void a_polygon_with_a_hole(geom2d_Context *c) {
  geom2d_Ring given[] = {{outer, 4}, {inner, 2}, {inner, 4}};
  geom2d_Shape frame;
  INVALID(1, geom2d_polygon(c, given + 1, 2, &frame));
  STATUS(GEOM2D_INVALID, geom2d_polygon(c, NULL, 0, &frame));
  OK(geom2d_polygon(c, given, 3, &frame));
  OK(geom2d_prepare(c, &frame));

  geom2d_Rings rings = {0};
  geom2d_Ring first;
  OK(geom2d_rings(c, &frame, &rings));
  OK(geom2d_vertices(c, &frame, &first));
  EXPECT(rings.count == 2 && is_ring(rings.at[0], outer, 4) && is_ring(rings.at[1], inner, 4));
  EXPECT(is_ring(first, outer, 4) && strcmp(geom2d_type(&frame), "polygon") == 0);

  double area, length;
  geom2d_Vec centroid;
  OK(geom2d_area(c, &frame, &area));
  OK(geom2d_length(c, &frame, &length));
  OK(geom2d_centroid(c, &frame, &centroid));
  EXPECT(area == 40 && length == 40 && is_near(centroid.x, 4.4) && is_near(centroid.y, 3));
  NO(geom2d_is_convex(c, &frame));
  YES(geom2d_is_simple(c, &frame));
  GEOM2D_LIST_FREE(&rings);
  geom2d_shape_free(&frame);
}

static void convex_and_simple(geom2d_Context *c) {
  geom2d_Shape box = polygon_of(c, outer, 4);
  geom2d_Shape bow = polygon_of(c, (geom2d_Vec[]){{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 4);
  YES(geom2d_is_convex(c, &box));
  NO(geom2d_is_simple(c, &bow));
  EXPECT(area_of(c, bow) == 2);
  geom2d_shape_free(&box);
  geom2d_shape_free(&bow);
}

static void a_sector(geom2d_Context *c) {
  geom2d_Shape slice, in = geom2d_point(V(1, 10)), out = geom2d_point(V(9, 2));
  double pi = acos(-1);
  OK(geom2d_sector(c, V(1, 2), 10, pi / 2, 1, &slice));
  EXPECT(slice.kind == GEOM2D_POLYGON && fabs(area_of(c, slice) - 50) < 0.5);
  YES(geom2d_contains(c, &slice, &in));
  NO(geom2d_contains(c, &slice, &out));
  geom2d_shape_free(&slice);
}

static void bounds_and_points_along(geom2d_Context *c) {
  geom2d_Shape ball = circle(3, 4, 2), ray = geom2d_ray(V(1, 2), V(-2, 0));
  geom2d_Shape point = geom2d_point(V(3, 4)), line = geom2d_line(V(1, 1), V(3, 2));
  geom2d_Box box;
  geom2d_Vec p;
  double length;
  OK(geom2d_bounds(c, &ball, &box));
  EXPECT(is_at(box.min, 1, 2) && is_at(box.max, 5, 6));
  OK(geom2d_bounds(c, &ray, &box));
  EXPECT(is_at(box.min, -INFINITY, 2) && is_at(box.max, 1, 2));
  OK(geom2d_at(c, &ray, 3, &p));
  EXPECT(is_at(p, -5, 2));
  OK(geom2d_at(c, &line, -1, &p));
  EXPECT(is_at(p, -1, 0));
  OK(geom2d_length(c, &point, &length));
  EXPECT(length == 5);
}

static void a_clone_shares_nothing(geom2d_Context *c) {
  geom2d_Shape box = polygon_of(c, outer, 4), copy, same_place = rect(0, 0, 8, 6);
  OK(geom2d_clone(c, &box, &copy));
  YES(geom2d_equals(c, &box, &copy));
  NO(geom2d_equals(c, &box, &same_place));
  OK(geom2d_translate(c, &box, V(1, 0)));
  NO(geom2d_equals(c, &box, &copy));
  geom2d_shape_free(&box);
  EXPECT(area_of(c, copy) == 48);
  geom2d_shape_free(&copy);
}

static void set_takes_any_kind_and_keeps_its_memory(geom2d_Context *c) {
  geom2d_Shape shape = circle(0, 0, 1), ball = circle(1, 2, 3);
  geom2d_Shape large = star(c, V(0, 0), 9, 5, 60), small = polygon_of(c, inner, 4);
  OK(geom2d_set(c, &shape, &large));
  OK(geom2d_set(c, &shape, &small));
  EXPECT(is_same(c, shape, small));
  OK(geom2d_set(c, &shape, &large));
  size_t requests = meter.requests;
  OK(geom2d_translate(c, &large, V(3, 4)));
  OK(geom2d_set(c, &shape, &large));
  OK(geom2d_set(c, &shape, &shape));
  EXPECT(is_same(c, shape, large) && meter.requests == requests);
  OK(geom2d_set(c, &shape, &ball));
  EXPECT(is_same(c, shape, ball));
  geom2d_shape_free(&large);
  geom2d_shape_free(&small);
}

static void transforms(geom2d_Context *c) {
  geom2d_Shape ball = circle(3, 1, 2), box = polygon_of(c, outer, 4);
  OK(geom2d_translate(c, &ball, V(1, 1)));
  OK(geom2d_scale(c, &ball, 3, V(2, 1)));
  EXPECT(is_same(c, ball, circle(8, 4, 6)));
  OK(geom2d_rotate(c, &ball, acos(0), V(5, 4)));
  EXPECT(is_near(ball.circle.centre.x, 5) && is_near(ball.circle.centre.y, 7));
  OK(geom2d_scale(c, &box, 0.5, V(0, 0)));
  EXPECT(area_of(c, box) == 12);

  INVALID(2, geom2d_scale(c, &box, 0, V(0, 0)));
  STATUS(GEOM2D_INVALID, geom2d_scale(c, &box, 1e308, V(0, 0)));
  EXPECT(area_of(c, box) == 12);
  geom2d_Shape far = circle(1e308, 0, 1), line = geom2d_line(V(0, 0), V(1, 0));
  STATUS(GEOM2D_INVALID, geom2d_translate(c, &far, V(1e308, 0)));
  STATUS(GEOM2D_INVALID, geom2d_translate(c, &line, V(1e30, 0))); /* its points would be one */
  EXPECT(is_same(c, far, circle(1e308, 0, 1)) && is_at(line.points[1], 1, 0));
  geom2d_shape_free(&box);
}

static void matrices(geom2d_Context *c) {
  geom2d_Shape box = rect(1, 2, 3, 4), stick = segment(1, 0, 0, 1);
  OK(geom2d_transform(c, &box, (geom2d_Matrix){-1, 0, 0, 2}, V(10, 0)));
  EXPECT(is_same(c, box, rect(6, 4, 3, 8)));
  OK(geom2d_transform(c, &stick, (geom2d_Matrix){1, 2, 3, 4}, V(10, 20)));
  EXPECT(is_same(c, stick, segment(11, 23, 12, 24)));
  INVALID(1, geom2d_transform(c, &box, (geom2d_Matrix){1, 1, 0, 1}, V(0, 0)));
  INVALID(2, geom2d_transform(c, &box, (geom2d_Matrix){1e308, 0, 0, 1}, V(0, 0)));
  EXPECT(is_same(c, box, rect(6, 4, 3, 8)));
}

static void places_along_a_line(geom2d_Context *c) {
  geom2d_Shape stick = segment(0, 0, 6, 8);
  geom2d_Vec point, direction;
  OK(geom2d_along(c, &stick, 5, &point, &direction));
  EXPECT(is_at(point, 3, 4) && is_at(direction, 0.6, 0.8));
}

int main(void) {
  RUN(contexts);
  RUN(plain_shapes_hold_their_numbers);
  RUN(a_polyline_copies_its_vertices);
  RUN(a_polygon_with_a_hole);
  RUN(convex_and_simple);
  RUN(a_sector);
  RUN(bounds_and_points_along);
  RUN(a_clone_shares_nothing);
  RUN(set_takes_any_kind_and_keeps_its_memory);
  RUN(transforms);
  RUN(matrices);
  RUN(places_along_a_line);
  return exit_status();
}
