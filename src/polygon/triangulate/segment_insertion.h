/* Forces edges into a constrained Delaunay triangulation. The triangles that a segment crosses
 * are removed, which leaves a polygonal cavity on each side of it, and each is triangulated
 * again (polygon_fill.h). */
#ifndef GEOM2D_POLYGON_TRIANGULATE_SEGMENT_INSERTION_H
#define GEOM2D_POLYGON_TRIANGULATE_SEGMENT_INSERTION_H

#include "half_edges.h"

/* At most one segment starts from each point. */
typedef struct {
  uint32_t *targets;         /* by point: where its segment ends, with the edge's flags, or NONE */
  const uint32_t *vertex_of; /* by point: the vertex that stands for it */
  uint32_t count;            /* of points, the ghost included */
} Segments;

/* Constrains segments in a triangulation from delaunay_triangulate, and uses up their `targets`. A
 * segment is split at any vertex that lies on it. Returns false on finding one that has no length,
 * or two that cross or run together. */
INTERNAL bool constrain_segments(const Triangles *t, uint32_t triangles, Segments segments,
                                 Scratch *scratch);

#endif
