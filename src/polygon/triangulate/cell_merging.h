/* Merges the triangles that are inside a triangulation into larger cells, by removing *diagonals*:
 * the edges between them. The caller says which go. They are listed longest first, as that order
 * leaves fat cells. */
#ifndef GEOM2D_POLYGON_TRIANGULATE_CELL_MERGING_H
#define GEOM2D_POLYGON_TRIANGULATE_CELL_MERGING_H

#include "triangulation.h"

/* A half-edge's place in its cell. One that is in no cell has NONE after it. */
typedef struct {
  uint32_t before, after;
} CellLink;

typedef struct {
  const Triangulation *whole;
  CellLink *links;           /* by half-edge */
  const uint32_t *inside;    /* the first half-edge of each triangle that is inside */
  const uint64_t *diagonals; /* each has a half-edge in its low half */
  size_t diagonal_count;
  List memory;
} CellMerging;

/* Starts with a cell for each triangle. Close `memory` after it. */
INTERNAL void cell_merging_open(CellMerging *m, const Triangulation *whole);

/* The vertices before, at and after a half-edge's origin, in the cell that its removal leaves. */
typedef struct {
  const Vec *from, *at, *to;
} MergedCorner;

ALWAYS_INLINE MergedCorner merged_corner(const Triangles *t, const CellLink *links, uint32_t e,
                                         uint32_t twin) {
  return (MergedCorner){&t->points[edge_origin(t, links[e].before)], &t->points[edge_origin(t, e)],
                        &t->points[edge_origin(t, links[links[twin].after].after)]};
}

/* Unlinks a half-edge, so that its cell goes on into the cell of its twin. */
INLINE void bypass_edge(CellLink *links, uint32_t e, uint32_t twin) {
  links[links[e].before].after = links[twin].after;
  links[links[twin].after].before = links[e].before;
}

INLINE void remove_diagonal(CellLink *links, uint32_t e, uint32_t twin) {
  bypass_edge(links, e, twin);
  bypass_edge(links, twin, e);
  links[e].after = links[twin].after = NONE;
}

/* Each cell is a loop of the triangulation's half-edges, which has it on the left. */
typedef struct {
  List edges; /* of uint32_t: the half-edges, cell after cell */
  List ends;  /* of uint32_t: for each cell, the index after its last half-edge */
} MergedCells;

/* Opens `cells` and fills it, which uses up the links. */
INTERNAL void collect_cells(MergedCells *cells, CellMerging *m);

INLINE void merged_cells_close(MergedCells *cells) {
  list_close(&cells->ends);
  list_close(&cells->edges);
}

#endif
