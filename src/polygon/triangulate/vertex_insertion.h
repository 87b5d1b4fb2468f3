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
} CavityEdge;

/* A chain of edges that are to be joined to a new vertex. */
typedef struct {
  uint32_t from;     /* the vertex at which the chain starts */
  CavityEdge *stack; /* its edges, last first, with room for one for each vertex there is */
  uint32_t count;    /* of edges on the stack */
  uint32_t dug;      /* how many triangles have been dug out */
  bool dug_through;  /* the vertex was behind some edge, so the fan may not be Delaunay */
} Cavity;

/* The *ghost vertex* stands for a point at infinity. Each outer edge has a triangle with it, so
 * that every half-edge has a twin. */
INLINE Vec ghost_point(void) { return vec(NAN, NAN); }
INLINE bool is_ghost(Vec p) { return isnan(p.x); }

/* Widens a cavity and fills it with a fan round vertex `apex`. The fan's first half-edge, from the
 * apex to the start of the chain, is joined to the link `opening`. Its last, from the end of the
 * chain to the apex, is returned unjoined. If the apex turns out to be behind a constrained
 * edge, the triangles are left in disorder and the result is NONE. */
INTERNAL uint32_t insert_fan(const Triangles *t, Cavity *cavity, uint32_t apex, uint32_t opening);

/* Flips the radial edges of a fan, and the edges that this disturbs, until all are Delaunay. The
 * fan must lie between constrained edges, of which `last` is the one that insert_fan returned. */
INTERNAL void repair_fan(const Triangles *t, uint32_t last, Scratch *scratch);

#endif
