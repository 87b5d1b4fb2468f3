/* The Delaunay triangulation of a set of points, by incremental insertion (vertex_insertion.h) in
 * an order that keeps it quick (insertion_order.h). */
#ifndef GEOM2D_POLYGON_TRIANGULATE_DELAUNAY_H
#define GEOM2D_POLYGON_TRIANGULATE_DELAUNAY_H

#include "half_edges.h"

/* The most triangles for a number of points, those with the ghost vertex included. */
INLINE size_t delaunay_room(size_t count) { return 2 * count; }

/* Triangulates one point or more. The ghost vertex gets the number `count`. Of points that are
 * equal, only the first becomes a vertex: `vertex_of` gets each point's. Returns the number of
 * triangles, or 0 if the points are on one line. */
INTERNAL uint32_t delaunay_triangulate(DirectedEdge *edges, const Vec *points, uint32_t count,
                                       uint32_t *vertex_of, Scratch *scratch);

#endif
