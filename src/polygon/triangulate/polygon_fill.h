/* The constrained Delaunay triangulation of one ring, in linear time. It starts from a triangle of
 * three of the ring's vertices, and adds each other vertex between the two that are its neighbours
 * so far. So no vertex has to be located.
 *
 * This is Chew's algorithm for convex polygons, as Shewchuk and Brown extended it. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_POLYGON_FILL_H
#define GEOM2D_POLYGON_TRIANGULATE_POLYGON_FILL_H

#include "half_edges.h"

/* A polygon to fill, which has its inside on its left. */
typedef struct {
  const uint32_t *vertices;
  const uint32_t *triangles; /* the first half-edges of count - 2 unused triangles */
  uint32_t count;
} FillPolygon;

/* Once a polygon is filled, its edge i is a border whose twin is this spare slot. */
INLINE uint32_t border_slot(uint32_t i) { return spare_slot(4 * i); }
INLINE uint32_t border_link(uint32_t i) { return border_slot(i) | EDGE_FLAGS; }

/* Fills a polygon in which every vertex can be seen from the last edge. It may touch itself. */
INTERNAL void fill_cavity(const Triangles *t, FillPolygon polygon, Scratch *scratch);

/* Tries to fill any simple polygon. It gives up, and returns false, if its coarser forms get in
 * their own way for good, or if the time is not going to be linear. */
INTERNAL bool fill_ring(const Triangles *t, FillPolygon polygon, Scratch *scratch);

#endif
