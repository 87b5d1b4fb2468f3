#include "cell_merging.h"

#include "../../base/sort.h"

/* Lists the first half-edges of the triangles that are inside. The list needs one more place. */
static void list_inside(const Triangulation *whole, uint32_t *triangles) {
  for (uint32_t first = 0; first < 4 * whole->count; first += 4) {
    *triangles = first;
    triangles += edge_is_inside(&whole->triangles, first);
  }
}

/* Makes a cell of each triangle, and lists the edges between them, longest first. Returns how many
 * those are. The keys need room for twice that, and one more. */
static size_t list_diagonals(const Triangulation *whole, const uint32_t *inside, CellLink *links,
                             uint64_t *keys) {
  const Triangles t = whole->triangles;
  size_t count = 0;
  for (uint32_t i = 0; i < whole->inside; i++) {
    for (uint32_t e = inside[i]; e < inside[i] + 3; e++) {
      links[e] = (CellLink){edge_before(e), edge_after(e)};
      Vec along = vec_sub(t.points[edge_target(&t, e)], t.points[edge_origin(&t, e)]);
      keys[count] = ~bits_of(vec_dot(along, along)) >> 49 << 32 | e;
      count += t.edges[e].link < e; /* it has no flags, and its twin has been passed over */
    }
  }
  radix_sort(keys, keys + count, count, 32);
  return count;
}

INTERNAL void cell_merging_open(CellMerging *m, const Triangulation *whole) {
  size_t triangles = whole->inside, edges = 4 * (size_t)whole->count, room = 3 * triangles + 1;
  uint64_t *keys = list_open_array(&m->memory, whole->memory.scratch, 1,
                                   room * sizeof *keys + edges * sizeof(CellLink) +
                                       (triangles + 1) * sizeof(uint32_t));
  m->whole = whole;
  m->links = (CellLink *)(keys + room);
  uint32_t *inside = (uint32_t *)(m->links + edges);
  list_inside(whole, inside);
  m->inside = inside;
  m->diagonals = keys;
  m->diagonal_count = list_diagonals(whole, inside, m->links, keys);
}

/* Adds the cell of a half-edge, and takes its half-edges out of the links. */
static void collect_cell(MergedCells *cells, CellLink *links, uint32_t e) {
  uint32_t *edges = cells->edges.items, count = (uint32_t)cells->edges.count;
  for (uint32_t next; (next = links[e].after) != NONE; e = next) {
    edges[count++] = e;
    links[e].after = NONE;
  }
  cells->edges.count = count;
  LIST_PUSH(&cells->ends, uint32_t, count);
}

INTERNAL void collect_cells(MergedCells *cells, CellMerging *m) {
  size_t triangles = m->whole->inside;
  list_open_array(&cells->edges, m->memory.scratch, sizeof(uint32_t), 3 * triangles);
  list_open_array(&cells->ends, m->memory.scratch, sizeof(uint32_t), triangles);
  for (size_t i = 0; i < triangles; i++)
    for (uint32_t e = m->inside[i]; e < m->inside[i] + 3; e++)
      if (m->links[e].after != NONE) collect_cell(cells, m->links, e);
}
