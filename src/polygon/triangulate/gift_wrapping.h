/* The constrained Delaunay triangulation of one small ring, by gift wrapping. The triangle on an
 * edge has its apex at the vertex that sees the edge at the widest angle. That leaves two smaller
 * rings.
 *
 * The time is not linear, but it makes no triangle in vain and has few branches to mispredict. It
 * picks an apex in plain doubles, and without asking whether the edge is in view of it. The result
 * is exact all the same: triangles that all turn left must tile a simple ring, and any edge that is
 * not Delaunay is flipped. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_GIFT_WRAPPING_H
#define GEOM2D_POLYGON_TRIANGULATE_GIFT_WRAPPING_H

#include "polygon_fill.h"

/* As fill_ring. It gives up on a large ring, or if an apex was out of view after all. */
INTERNAL bool wrap_ring(const Triangles *t, FillPolygon polygon, Scratch *scratch);

#endif
