/* Adds a vertex to a constrained Delaunay triangulation, by Bowyer and Watson's method. The
 * triangles whose circumcircles hold the vertex are removed, or *dug out*, and the *cavity* that
 * they leave is filled with a fan of triangles round the vertex. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_VERTEX_INSERTION_H
#define GEOM2D_POLYGON_TRIANGULATE_VERTEX_INSERTION_H

#include "half_edges.h"

/* An edge of the cavity, which has the cavity on its left. */
typedef struct {
  uint32_t to;       /* the vertex at which it ends */
  uint32_t outside;  /* a link to its half that is outside the cavity */
  uint32_t triangle; /* the first half-edge of an unused triangle */
  uint32_t verdict;  /* whether to dig past it */
} CavityEdge;

typedef struct {
  CavityEdge *stack; /* of edges still to be looked at, with room for one for each vertex */
  uint32_t dug;      /* how many triangles have been dug out */
  bool dug_through;  /* the vertex was behind some edge, so the fan may not be Delaunay */
} Cavity;

/* The *ghost vertex* stands for a point at infinity. Each outer edge has a triangle with it, so
 * that every half-edge has a twin. */
INLINE Vec ghost_point(void) { return vec(NAN, NAN); }
INLINE bool is_ghost(Vec p) { return isnan(p.x); }

/* Puts vertex `apex` between the ends of half-edge `e`, which has nothing on its other side. It
 * takes one unused triangle. The fan's first half-edge, from the apex to the target of `e`, is
 * joined to the link `opening`. Its last, from the origin of `e` to the apex, is returned unjoined.
 * If the apex turns out to be behind a constrained edge, the triangles are left in disorder and the
 * result is NONE. */
INTERNAL uint32_t insert_beside_edge(const Triangles *t, Cavity *cavity, uint32_t e, uint32_t apex,
                                     uint32_t triangle, uint32_t opening);

/* Inserts a vertex where no edge is constrained, in a triangle that holds it, unless that has a
 * vertex there already. It adds to `count` the two triangles that it takes. Returns a half-edge
 * that starts from the vertex that is now there. */
INTERNAL uint32_t insert_vertex(const Triangles *t, CavityEdge *stack, uint32_t triangle,
                                uint32_t vertex, uint32_t *count);

/* Lawson's method: flips the edges in a list of half-edges, and those that this disturbs, until all
 * are Delaunay. It empties the list. */
INTERNAL void flip_to_delaunay(const Triangles *t, List *suspects);

/* Flips the radial edges of a fan, and the edges that this disturbs, until all are Delaunay. The
 * fan must lie between constrained edges, of which `last` is the one that insert_beside_edge
 * returned. */
INTERNAL void repair_fan(const Triangles *t, uint32_t last, Scratch *scratch);

#endif
