/* Short ways to make and measure shapes and items, for calls that are not under test. */
#ifndef SPEC_MAKE_H
#define SPEC_MAKE_H

#include "kit.h"

static inline geom2d_Shape segment(double x1, double y1, double x2, double y2) {
  return geom2d_segment(V(x1, y1), V(x2, y2));
}

static inline geom2d_Shape circle(double x, double y, double radius) {
  return geom2d_circle(V(x, y), radius);
}

static inline geom2d_Shape rect(double x, double y, double width, double height) {
  return geom2d_rect(V(x, y), V(width, height));
}

geom2d_Shape polygon_of(geom2d_Context *c, const geom2d_Vec *vertices, size_t count);

/* A polygon whose vertices are by turns `radius` and `inner` from its centre. */
geom2d_Shape star(geom2d_Context *c, geom2d_Vec centre, double radius, double inner, size_t count);

double area_of(geom2d_Context *c, geom2d_Shape solid);
bool is_same(geom2d_Context *c, geom2d_Shape a, geom2d_Shape b);

geom2d_World *new_world(geom2d_Context *c);

/* Adds a shape, and frees it. The item's user number is 100 more than the count of items was. */
geom2d_Item add(geom2d_Context *c, geom2d_World *world, geom2d_Shape shape, uint32_t layers);

size_t count_of(geom2d_Context *c, const geom2d_World *world);
geom2d_Vec position_of(geom2d_Context *c, const geom2d_World *world, geom2d_Item item);
geom2d_Shape shape_of(geom2d_Context *c, const geom2d_World *world, geom2d_Item item);

#endif
