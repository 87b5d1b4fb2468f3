/* The calls that make polygons. */
#include "support/make.h"

/* The area of a polygon that a call made, which is then freed. */
static double spent_area(geom2d_Context *c, geom2d_Shape *made) {
  double area = made->kind == GEOM2D_POLYGON ? area_of(c, *made) : -1;
  geom2d_shape_free(made);
  return area;
}

static void booleans(geom2d_Context *c) {
  geom2d_Shape a = rect(0, 0, 4, 4), b = rect(2, 1, 5, 2), made = {0};
  YES(geom2d_union(c, &a, &b, &made));
  EXPECT(spent_area(c, &made) == 22);
  YES(geom2d_intersection(c, &a, &b, &made));
  EXPECT(spent_area(c, &made) == 4);
  YES(geom2d_difference(c, &a, &b, &made));
  EXPECT(spent_area(c, &made) == 12);
  YES(geom2d_xor(c, &a, &b, &made));
  EXPECT(spent_area(c, &made) == 18);
  YES(geom2d_union_all(c, (geom2d_Shape[]){a, b, rect(9, 9, 1, 1)}, 3, &made));
  EXPECT(spent_area(c, &made) == 23);
}

static void a_result_with_no_area_is_not_made(geom2d_Context *c) {
  geom2d_Shape a = rect(0, 0, 4, 4), beside = rect(4, 0, 4, 4), flat = rect(0, 0, 4, 0);
  geom2d_Shape stick = segment(0, 0, 1, 1), made = circle(7, 7, 7);
  NO(geom2d_union(c, &flat, &flat, &made));
  NO(geom2d_intersection(c, &a, &beside, &made));
  NO(geom2d_difference(c, &a, &a, &made));
  NO(geom2d_xor(c, &a, &a, &made));
  NO(geom2d_union_all(c, NULL, 0, &made));
  NO(geom2d_offset(c, &a, -2, NULL, &made));
  NO(geom2d_hull(c, &stick, &made));
  NO(geom2d_hull_of_points(c, NULL, 0, &made));
  NO(geom2d_tiles(c, (bool[]){false, false}, 2, 2, 1, 1, &made));
  EXPECT(is_same(c, made, circle(7, 7, 7)));
}

/* `made` is written last, so a caller who keeps the old struct can free that afterwards. */
static void a_result_may_take_the_place_of_an_argument(geom2d_Context *c) {
  geom2d_Shape shape = rect(0, 0, 4, 4), bite = rect(0, 0, 1, 1);
  YES(geom2d_difference(c, &shape, &bite, &shape));
  geom2d_Shape old = shape;
  YES(geom2d_hull(c, &shape, &shape));
  EXPECT(spent_area(c, &old) == 15 && spent_area(c, &shape) == 15.5);
}

static void parts_and_convex_pieces(geom2d_Context *c) {
  geom2d_Shape bar = rect(0, 0, 10, 2), cut = rect(3, -1, 1, 4), notch = rect(4, 1, 2, 1), made;
  geom2d_Shapes list = {0};
  YES(geom2d_difference(c, &bar, &cut, &made));
  YES(geom2d_parts(c, &made, &list));
  if (EXPECT(list.count == 2)) {
    double first = spent_area(c, &list.at[0]), second = spent_area(c, &list.at[1]);
    EXPECT(fmin(first, second) == 6 && fmax(first, second) == 12);
  }
  geom2d_shape_free(&made);

  YES(geom2d_difference(c, &bar, &notch, &made));
  YES(geom2d_decompose(c, &made, NULL, &list));
  double area = 0;
  for (size_t i = 0; i < list.count; i++) {
    YES(geom2d_is_convex(c, &list.at[i]));
    area += spent_area(c, &list.at[i]);
  }
  EXPECT(list.count >= 3 && area == 18);
  geom2d_shape_free(&made);

  YES(geom2d_decompose(c, &bar, &(geom2d_DecomposeOptions){.max_vertices = 3}, &list));
  EXPECT(list.count == 2 && spent_area(c, &list.at[0]) == 10 && spent_area(c, &list.at[1]) == 10);
  NO(geom2d_decompose(c, &bar, &(geom2d_DecomposeOptions){.min_width = 3}, &list));

  geom2d_Shape flat = rect(0, 0, 4, 0);
  NO(geom2d_decompose(c, &flat, NULL, &list));
  EXPECT(list.count == 0);
  NO(geom2d_parts(c, &flat, &list));
  GEOM2D_LIST_FREE(&list);
}

static void triangles(geom2d_Context *c) {
  const geom2d_Vec corners[] = {{0, 0}, {0, 4}, {2, 4}, {2, 2}, {6, 2}, {6, 0}};
  geom2d_Shape ell = polygon_of(c, corners, COUNT(corners)), flat = rect(0, 0, 4, 0);
  geom2d_Vecs vertices = {0};
  geom2d_Triangles list = {0};
  YES(geom2d_triangulate(c, &ell, &vertices, &list));
  EXPECT(vertices.count == 6 && list.count == 4);
  for (size_t i = 0; i < vertices.count && i < COUNT(corners); i++)
    EXPECT(is_at(vertices.at[i], corners[i].x, corners[i].y));
  double area = 0;
  for (size_t i = 0; i < list.count; i++) {
    const uint32_t *at = list.at[i].vertices;
    geom2d_Vec p = vertices.at[at[0]], q = vertices.at[at[1]], r = vertices.at[at[2]];
    area += ((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x)) / 2;
  }
  EXPECT(area == 16);

  NO(geom2d_triangulate(c, &flat, &vertices, &list));
  EXPECT(vertices.count == 0 && list.count == 0);
  GEOM2D_LIST_FREE(&vertices);
  GEOM2D_LIST_FREE(&list);
  geom2d_shape_free(&ell);
}

static void triangles_and_cells_of_points(geom2d_Context *c) {
  const geom2d_Vec points[] = {{1, 1}, {1, 1}, {5, 1}, {1, 99}};
  geom2d_Vecs vertices = {0};
  geom2d_Triangles list = {0};
  YES(geom2d_delaunay(c, points, 4, &vertices, &list));
  if (EXPECT(vertices.count == 4 && list.count == 1))
    EXPECT(list.at->vertices[0] + list.at->vertices[1] + list.at->vertices[2] == 0 + 2 + 3);
  NO(geom2d_delaunay(c, points, 3, &vertices, &list));
  EXPECT(vertices.count == 0 && list.count == 0);
  GEOM2D_LIST_FREE(&vertices);
  GEOM2D_LIST_FREE(&list);

  geom2d_Shape area = rect(0, 0, 10, 2);
  geom2d_Shapes cells = {0};
  OK(geom2d_voronoi(c, points, 4, &area, &cells));
  if (EXPECT(cells.count == 4)) {
    EXPECT(spent_area(c, &cells.at[0]) == 6 && spent_area(c, &cells.at[2]) == 14);
    EXPECT(cells.at[1].kind == GEOM2D_POINT && cells.at[3].kind == GEOM2D_POINT);
  }
  OK(geom2d_voronoi(c, NULL, 0, &area, &cells));
  EXPECT(cells.count == 0);
  GEOM2D_LIST_FREE(&cells);
}

static void offsets(geom2d_Context *c) {
  geom2d_Shape box = rect(0, 0, 4, 4), made = {0};
  double rounded = 32 + acos(-1);
  YES(geom2d_offset(c, &box, -1, NULL, &made));
  EXPECT(spent_area(c, &made) == 4);
  YES(geom2d_offset(c, &box, 1, &(geom2d_OffsetOptions){.join = GEOM2D_MITER}, &made));
  EXPECT(is_near(spent_area(c, &made), 36));
  YES(geom2d_offset(c, &box, 1, &(geom2d_OffsetOptions){GEOM2D_MITER, 1, 0}, &made));
  EXPECT(spent_area(c, &made) < 35.9);
  YES(geom2d_offset(c, &box, 1, &(geom2d_OffsetOptions){.join = GEOM2D_BEVEL}, &made));
  EXPECT(is_near(spent_area(c, &made), 34));
  YES(geom2d_offset(c, &box, 1, &(geom2d_OffsetOptions){.tolerance = 1e-6}, &made));
  EXPECT(fabs(spent_area(c, &made) - rounded) < 1e-4);

  geom2d_Shape by_default = {0};
  YES(geom2d_offset(c, &box, 1, NULL, &by_default));
  YES(geom2d_offset(c, &box, 1, &(geom2d_OffsetOptions){0}, &made));
  EXPECT(is_same(c, made, by_default) && fabs(spent_area(c, &made) - rounded) < 0.05);
  geom2d_shape_free(&by_default);

  geom2d_Shape far = rect(1e308, 0, 1e307, 1e307);
  STATUS(GEOM2D_INVALID, geom2d_offset(c, &far, 1e308, NULL, &made));
}

static void simplifying_and_hulls(geom2d_Context *c) {
  const geom2d_Vec points[] = {{0, 0}, {5, 0.25}, {10, 0}, {10, 10}};
  geom2d_Shape chain, dented = polygon_of(c, points, 4), made = {0};
  geom2d_Ring left = {0};
  OK(geom2d_polyline(c, points, 4, &chain));
  YES(geom2d_simplify(c, &chain, 0.5, &made));
  OK(geom2d_vertices(c, &made, &left));
  EXPECT(made.kind == GEOM2D_POLYLINE && left.count == 3 && is_at(left.vertices[1], 10, 0));
  geom2d_shape_free(&made);
  YES(geom2d_simplify(c, &dented, 0.5, &made));
  EXPECT(spent_area(c, &made) == 50);

  YES(geom2d_hull(c, &chain, &made));
  EXPECT(spent_area(c, &made) == 50);
  YES(geom2d_hull_of_points(c, points, 3, &made));
  EXPECT(spent_area(c, &made) == 1.25);
  geom2d_shape_free(&chain);
  geom2d_shape_free(&dented);
}

static void tiles(geom2d_Context *c) {
  const bool cells[] = {true, true, true, true, false, false};
  geom2d_Shape made = {0}, filled = rect(0, 5, 2, 5), empty = geom2d_point(V(3, 7));
  YES(geom2d_tiles(c, cells, 6, 3, 2, 5, &made));
  YES(geom2d_contains(c, &made, &filled));
  NO(geom2d_contains(c, &made, &empty));
  EXPECT(spent_area(c, &made) == 40);
  STATUS(GEOM2D_INVALID, geom2d_tiles(c, cells, 6, 4, 2, 5, &made));
  INVALID(1, geom2d_tiles(c, cells, SIZE_MAX, 3, 2, 5, &made));
  INVALID(3, geom2d_tiles(c, cells, 6, 0, 2, 5, &made));
  INVALID(4, geom2d_tiles(c, cells, 6, 3, 0, 5, &made));
  INVALID(5, geom2d_tiles(c, cells, 6, 3, 2, 0, &made));
  STATUS(GEOM2D_INVALID, geom2d_tiles(c, cells, 6, 3, 1e308, 5, &made));
}

static void polygons_of_solids(geom2d_Context *c) {
  geom2d_Shape box = rect(1, 2, 3, 4), ball = circle(0, 0, 1), made = {0};
  OK(geom2d_polygon_of_solid(c, &box, 0, &made));
  EXPECT(spent_area(c, &made) == 12);
  OK(geom2d_polygon_of_solid(c, &ball, 1e-6, &made));
  EXPECT(fabs(spent_area(c, &made) - acos(-1)) < 1e-5);
  INVALID(2, geom2d_polygon_of_solid(c, &ball, 1e-300, &made));
}

static void filling(geom2d_Context *c) {
  const geom2d_Vec a[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}}, b[] = {{2, 2}, {6, 2}, {6, 6}, {2, 6}};
  geom2d_Shape made = {0};
  YES(geom2d_fill(c, (geom2d_Ring[]){{NULL, 0}, {a, 4}, {b, 4}}, 3, &made));
  EXPECT(spent_area(c, &made) == 28);
  NO(geom2d_fill(c, (geom2d_Ring[]){{a, 2}}, 1, &made));
  NO(geom2d_fill(c, NULL, 0, &made));
}

/* The length of a polyline that a call made, which is then freed. */
static double spent_length(geom2d_Context *c, geom2d_Shape *made) {
  double length = -1;
  EXPECT(made->kind == GEOM2D_POLYLINE);
  OK(geom2d_length(c, made, &length));
  geom2d_shape_free(made);
  return length;
}

static void clipping(geom2d_Context *c) {
  geom2d_Shape road = segment(-1, 1, 9, 1), town = rect(0, 0, 4, 4), dot = segment(1, 1, 1, 1);
  geom2d_Shapes inside = {0}, outside = {0};
  OK(geom2d_clip(c, &road, &town, &inside, &outside));
  EXPECT(inside.count == 1 && spent_length(c, &inside.at[0]) == 4);
  EXPECT(outside.count == 2 && spent_length(c, &outside.at[0]) == 1 &&
         spent_length(c, &outside.at[1]) == 5);
  OK(geom2d_clip(c, &dot, &town, &inside, &outside));
  EXPECT(inside.count == 0 && outside.count == 0);
  INVALID(4, geom2d_clip(c, &road, &town, &inside, &inside));
  GEOM2D_LIST_FREE(&inside);
  GEOM2D_LIST_FREE(&outside);
}

int main(void) {
  RUN(booleans);
  RUN(a_result_with_no_area_is_not_made);
  RUN(a_result_may_take_the_place_of_an_argument);
  RUN(parts_and_convex_pieces);
  RUN(triangles);
  RUN(triangles_and_cells_of_points);
  RUN(offsets);
  RUN(simplifying_and_hulls);
  RUN(tiles);
  RUN(polygons_of_solids);
  RUN(filling);
  RUN(clipping);
  return exit_status();
}
