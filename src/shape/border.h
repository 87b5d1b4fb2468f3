/* Traces the border between a large polygon's inside and its outside, by the even-odd rule, with no
 * plane sweep. Real outlines are seldom simple, but few of their edges meet others. Only those are
 * walked (edge_walk.h). Between them, the inside stays on one side. */
#ifndef GEOM2D_SHAPE_BORDER_H
#define GEOM2D_SHAPE_BORDER_H

#include "shape.h"

typedef struct BorderVisitor {
  /* Is given each part of the border once, as a path of `edges` edges. */
  void (*visit)(struct BorderVisitor *visitor, const Vec *path, uint32_t edges,
                bool has_inside_left);
  /* Where edges cross, the paths end at rounded points. This is the sum of the max norms of the
   * edges with such an end, or a little more. */
  double rounded_length;
} BorderVisitor;

/* For a polygon that has a tree. Returns false, perhaps after some visits, if so many edges meet
 * that a plane sweep would be quicker. */
INTERNAL bool polygon_trace_border(const Shape *polygon, BorderVisitor *visitor, Scratch *scratch);

#endif
