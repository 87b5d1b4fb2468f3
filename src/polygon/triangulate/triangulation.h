/* The constrained Delaunay triangulation of a solid, in expected O(n log^2 n) time.
 *
 * All the vertices are triangulated (delaunay.h), the edges are forced in (segment_insertion.h),
 * and a flood from outside tells which triangles are inside by the even-odd rule. One simple ring
 * can mostly do without all that, and be filled directly (gift_wrapping.h, polygon_fill.h). */
#ifndef GEOM2D_POLYGON_TRIANGULATE_TRIANGULATION_H
#define GEOM2D_POLYGON_TRIANGULATE_TRIANGULATION_H

#include "../../primitive/rings.h"
#include "../../shape/shape.h"
#include "half_edges.h"

/* It points into itself, so it is never copied. The twin of a border may be a spare slot. */
typedef struct {
  Triangles triangles;
  uint32_t count;            /* of triangles, those outside included */
  uint32_t inside;           /* how many of them are inside */
  uint32_t point_count;      /* of the points that were given, which keep their order */
  const uint32_t *vertex_of; /* by point, unless they were rings: the vertex that stands for it */
  List memory;
} Triangulation;

/* Whether the triangle of a half-edge is inside. */
INLINE bool edge_is_inside(const Triangles *t, uint32_t e) {
  return t->edges[spare_slot(e)].origin == 1;
}

INLINE void triangulation_open(Triangulation *t, Scratch *scratch) {
  list_open(&t->memory, scratch, 1);
  t->count = t->inside = t->point_count = 0;
}

INLINE void triangulation_close(Triangulation *t) { list_close(&t->memory); }

/* Triangulates what rings enclose. They may touch, but it returns false if edges cross or run
 * together, or if a vertex is repeated at once. */
INTERNAL bool triangulate_rings(Triangulation *t, RingsView rings);

/* The same for edges in any order. That from point i ends at point targets[i], or is NONE. */
INTERNAL bool triangulate_edges(Triangulation *t, const Vec *points, const uint32_t *targets,
                                uint32_t count);

/* The Delaunay triangulation of some points. All of their convex hull is inside. */
INTERNAL void triangulate_points(Triangulation *t, const Vec *points, uint32_t count);

/* Triangulates any solid whose bounds are finite. Its points are its own vertices, unless it has to
 * be cleaned first. Returns false if that would take more than MAX_COUNT vertices. */
INTERNAL bool triangulate_solid(Triangulation *t, const Shape *solid);

/* The same, but it is cleaned in any case. */
INTERNAL bool triangulate_cleaned(Triangulation *t, const Shape *solid);

#endif
