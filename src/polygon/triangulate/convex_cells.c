#include "convex_cells.h"

#include "../../primitive/ring.h"
#include "cell_merging.h"

OUT_OF_LINE bool turns_left_or_goes_on(const Vec *from, const Vec *at, const Vec *to) {
  int turn = turn_through(from, at, to);
  return turn > 0 || (turn == 0 && vec_compare(*from, *at) == vec_compare(*at, *to));
}

ALWAYS_INLINE bool is_convex_corner(MergedCorner c) {
  int turn = filtered_turn(span(*c.from, *c.at), span(*c.at, *c.to));
  return LIKELY(turn != 0) ? turn > 0 : turns_left_or_goes_on(c.from, c.at, c.to);
}

/* Opens `cells` and fills it. */
static void merge_convex_cells(MergedCells *cells, const Triangulation *whole) {
  const Triangles t = whole->triangles;
  CellMerging m;
  cell_merging_open(&m, whole);
  for (size_t i = 0; i < m.diagonal_count; i++) {
    uint32_t e = (uint32_t)m.diagonals[i], twin = edge_twin(&t, e);
    bool may_go = is_convex_corner(merged_corner(&t, m.links, e, twin));
    may_go &= is_convex_corner(merged_corner(&t, m.links, twin, e));
    if (may_go) remove_diagonal(m.links, e, twin);
  }
  collect_cells(cells, &m);
  list_close(&m.memory);
}

static void add_cell(Rings *out, const Triangles *t, const uint32_t *edges, uint32_t count) {
  const Vec *from = &t->points[edge_origin(t, edges[count - 1])];
  for (uint32_t i = 0; i < count; i++) {
    const Vec *at = &t->points[edge_origin(t, edges[i])];
    if (turn_through(from, at, &t->points[edge_target(t, edges[i])]) != 0) rings_add(out, *at);
    from = at;
  }
  rings_end_ring(out);
}

INTERNAL bool solid_decompose(Rings *out, const Shape *solid) {
  Triangulation t;
  triangulation_open(&t, out->vertices.scratch);
  bool succeeded = triangulate_solid(&t, solid);
  if (succeeded) {
    MergedCells cells;
    merge_convex_cells(&cells, &t);
    const uint32_t *edges = cells.edges.items, *ends = cells.ends.items;
    for (uint32_t i = 0, start = 0; i < cells.ends.count; start = ends[i++])
      add_cell(out, &t.triangles, edges + start, ends[i] - start);
    merged_cells_close(&cells);
  }
  triangulation_close(&t);
  return succeeded;
}
