#include "make.h"

enum { MOST_VERTICES = 4096 };

geom2d_Shape polygon_of(geom2d_Context *c, const geom2d_Vec *vertices, size_t count) {
  geom2d_Shape made = {0};
  OK(geom2d_polygon(c, &(geom2d_Ring){vertices, count}, 1, &made));
  return made;
}

geom2d_Shape star(geom2d_Context *c, geom2d_Vec centre, double radius, double inner, size_t count) {
  geom2d_Vec vertices[MOST_VERTICES];
  if (!EXPECT(count <= MOST_VERTICES)) count = MOST_VERTICES;
  for (size_t i = 0; i < count; i++) {
    double angle = 2 * acos(-1) * (double)i / (double)count, reach = i % 2 ? inner : radius;
    vertices[i] = V(centre.x + reach * cos(angle), centre.y + reach * sin(angle));
  }
  return polygon_of(c, vertices, count);
}

double area_of(geom2d_Context *c, geom2d_Shape solid) {
  double area = -1;
  OK(geom2d_area(c, &solid, &area));
  return area;
}

bool is_same(geom2d_Context *c, geom2d_Shape a, geom2d_Shape b) {
  return geom2d_equals(c, &a, &b) == GEOM2D_YES;
}

geom2d_World *new_world(geom2d_Context *c) {
  geom2d_World *world = NULL;
  OK(geom2d_world(c, &world));
  return world;
}

geom2d_Item add(geom2d_Context *c, geom2d_World *world, geom2d_Shape shape, uint32_t layers) {
  geom2d_Item item = {0};
  geom2d_User user = geom2d_user_number(100 + count_of(c, world));
  OK(geom2d_world_add(c, world, &shape, layers, user, &item));
  geom2d_shape_free(&shape);
  return item;
}

size_t count_of(geom2d_Context *c, const geom2d_World *world) {
  size_t count = 0;
  OK(geom2d_world_count(c, world, &count));
  return count;
}

geom2d_Vec position_of(geom2d_Context *c, const geom2d_World *world, geom2d_Item item) {
  geom2d_Vec position = {NAN, NAN};
  OK(geom2d_world_position(c, world, item, &position));
  return position;
}

geom2d_Shape shape_of(geom2d_Context *c, const geom2d_World *world, geom2d_Item item) {
  geom2d_Shape lent = {0};
  OK(geom2d_world_shape(c, world, item, &lent));
  return lent;
}
