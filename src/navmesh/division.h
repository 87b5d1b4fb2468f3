/* Divides a free space, or a part of one, into monotone cells.
 *
 * The space is triangulated, and triangles are merged for as long as that leaves monotone cells of
 * a modest size. Most vertices of a space with a radius are on rounded corners, so each arc is
 * first replaced by one *shortcut* through the obstacle. A diagonal that would cut through the true
 * arc must then be merged away. Where one cannot be, the cells round it are divided again in full.
 */
#ifndef GEOM2D_NAVMESH_DIVISION_H
#define GEOM2D_NAVMESH_DIVISION_H

#include "mesh.h"

/* Edges that close up round some space, which is on their left. They are stored as paths. */
typedef struct {
  List points;
  List portals; /* by point: which the edge to the next point is, NONE for a wall, or PATH_END */
} Border;

#define PATH_END (NONE - 1)

INLINE void border_open(Border *b, Scratch *scratch) {
  list_open(&b->points, scratch, sizeof(Vec));
  list_open(&b->portals, scratch, sizeof(uint32_t));
}

INLINE void border_close(Border *b) {
  list_close(&b->portals);
  list_close(&b->points);
}

INTERNAL void border_add_edge(Border *b, Vec from, Vec to, uint32_t portal);
INTERNAL void border_add_rings(Border *b, RingsView rings);

/* Cells that are in no mesh yet. Their vertices have only ON_CEILING and IS_TIP for flags. */
typedef struct {
  List vertices, cells;
  uint32_t next_portal; /* portals between them are numbered from its first value on */
} CellDraft;

INLINE void cell_draft_open(CellDraft *draft, uint32_t first_portal, Scratch *scratch) {
  list_open(&draft->vertices, scratch, sizeof(CellVertex));
  list_open(&draft->cells, scratch, sizeof(MeshCell));
  draft->next_portal = first_portal;
}

INLINE void cell_draft_close(CellDraft *draft) {
  list_close(&draft->cells);
  list_close(&draft->vertices);
}

/* Adds the cells inside a border. Behind each wall, a disc of some radius is all obstacle. Returns
 * false, having added nothing, if edges cross or do not close up. */
INTERNAL bool divide_into_cells(CellDraft *draft, const Border *border, double radius);

#endif
