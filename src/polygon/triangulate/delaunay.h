/* The Delaunay triangulation of a set of points, by incremental insertion in a biased randomised
 * order (Amenta, Choi and Rote): in rounds of growing size, each of which follows a Z-order curve.
 * The randomness keeps the total of triangles that are replaced linear, and the curve keeps the
 * walk from each point to the next short. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_DELAUNAY_H
#define GEOM2D_POLYGON_TRIANGULATE_DELAUNAY_H

#include "half_edges.h"

/* Five points are added after the given ones: the four corners of their bounds, and then the ghost
 * vertex (vertex_insertion.h). */
enum { FRAME_POINTS = 5 };

/* The most triangles for a number of points. The first two real ones, and four with the ghost, come
 * from the frame. */
INLINE size_t delaunay_room(size_t count) { return 2 * count + 6; }

/* Triangulates `count` points together with the corners of their bounds, which it adds to `points`,
 * the array that `t` reads. Of points that are equal, only one becomes a vertex: `vertex_of` gets
 * each point's. Returns the number of triangles, or 0 if the bounds have no area. */
INTERNAL uint32_t delaunay_triangulate(const Triangles *t, Vec *points, uint32_t count,
                                       uint32_t *vertex_of, Scratch *scratch);

#endif
