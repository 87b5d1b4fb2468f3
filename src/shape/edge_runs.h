/* The heights between which each *run* of a few consecutive edges lies. They take a tenth of the
 * time of a tree to find, and let a level ray pass over most edges. So an outline that is only
 * asked about some dozens of points, before it is dropped or turned, never pays for its tree. */
#ifndef GEOM2D_SHAPE_EDGE_RUNS_H
#define GEOM2D_SHAPE_EDGE_RUNS_H

#include "../primitive/ring.h"
#include "outline.h"

enum { RUN_EDGES = 16 };

typedef struct {
  double low, high;
} EdgeRun;

INLINE uint32_t edge_run_count(const Outline *o) { return (o->edges + RUN_EDGES - 1) / RUN_EDGES; }

/* They lie in nodes that the tree never takes, as the grid does later. */
INLINE EdgeRun *edge_runs(const Outline *o) {
  ASSERT(outline_has_tree(o) && !o->is_indexed && !o->grid);
  return (EdgeRun *)(void *)(o->tree->nodes + o->tree->capacity) - edge_run_count(o);
}

static void edge_runs_measure(Outline *o) {
  EdgeRun *runs = edge_runs(o);
  ASSERT((void *)(o->tree->nodes + o->tree->used) <= (void *)runs);
  for (uint32_t first = 0; first < o->edges; first += RUN_EDGES) {
    uint32_t left = o->count - first;
    Box box = vertices_bounds(o->vertices + first, left > RUN_EDGES ? RUN_EDGES + 1 : left);
    runs[first / RUN_EDGES] = (EdgeRun){box.min.y, box.max.y};
  }
  for (uint32_t ring = 0; o->closed && ring < o->rings; ring++) { /* the edges that close them */
    EdgeRun *run = &runs[(o->ring_starts[ring + 1] - 1) / RUN_EDGES];
    double y = o->vertices[o->ring_starts[ring]].y;
    *run = (EdgeRun){lesser(run->low, y), greater(run->high, y)};
  }
}

#endif
