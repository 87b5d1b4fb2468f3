#include "convex_cells.h"

#include "../../primitive/ring.h"
#include "slivers.h"

/* convex_turn_at, behind a filter. */
ALWAYS_INLINE int merged_turn(MergedCorner c) {
  int turn = filtered_turn(span(*c.from, *c.at), span(*c.at, *c.to));
  return LIKELY(turn != 0) ? turn : convex_turn_at(c.from, c.at, c.to);
}

/* Counts the corners of cells as they merge, in a disjoint-set forest of half-edges. */
typedef struct {
  uint32_t parent;  /* itself at a root */
  uint32_t corners; /* at a root, of its cell */
} CornerCount;

/* 1 if a half-edge's cell has a corner at its origin, and 0 if not. */
static uint32_t corners_at(const CellMerging *m, uint32_t e) {
  const Triangles *t = &m->whole->triangles;
  return turn_through(&t->points[edge_origin(t, m->links[e].before)], &t->points[edge_origin(t, e)],
                      &t->points[edge_origin(t, m->links[e].after)]) != 0;
}

static void count_corners(const CellMerging *m, CornerCount *counts) {
  memset(counts, 0xff, 4 * (size_t)m->whole->count * sizeof *counts);
  for (uint32_t i = 0; i < m->whole->inside; i++)
    for (uint32_t root = m->inside[i]; root < m->inside[i] + 3; root++) {
      counts[root].corners = 0;
      for (uint32_t e = root; m->links[e].after != NONE && counts[e].parent == NONE;
           e = m->links[e].after) {
        counts[e].parent = root;
        counts[root].corners += corners_at(m, e);
      }
    }
}

static CornerCount *count_of_cell(CornerCount *counts, uint32_t e) {
  while (counts[e].parent != e) e = counts[e].parent = counts[counts[e].parent].parent;
  return &counts[e];
}

/* Joins the counts on the two sides of a diagonal, unless that makes too many. `at_ends` is how
 * many corners the merged cell has at the diagonal's ends. */
static bool join_counts(const CellMerging *m, CornerCount *counts, uint32_t e, uint32_t at_ends,
                        uint32_t most) {
  uint32_t twin = edge_twin(&m->whole->triangles, e);
  CornerCount *a = count_of_cell(counts, e), *b = count_of_cell(counts, twin);
  uint32_t corners = a->corners + b->corners + at_ends - corners_at(m, e) - corners_at(m, twin) -
                     corners_at(m, m->links[e].after) - corners_at(m, m->links[twin].after);
  if (corners > most) return false;
  a->corners = corners;
  b->parent = a->parent;
  return true;
}

static void merge_convex_cells(CellMerging *m, uint32_t most_corners) {
  const Triangles t = m->whole->triangles;
  bool is_limited = most_corners < m->whole->point_count;
  List memory;
  CornerCount *counts = list_open_array(&memory, m->memory.scratch, 4 * sizeof *counts,
                                        is_limited ? m->whole->count : 0);
  if (is_limited) count_corners(m, counts);
  for (size_t i = 0; i < m->diagonal_count; i++) {
    uint32_t e = (uint32_t)m->diagonals[i], twin = edge_twin(&t, e);
    if (m->links[e].after == NONE) continue;
    int here = merged_turn(merged_corner(&t, m->links, e, twin));
    int there = merged_turn(merged_corner(&t, m->links, twin, e));
    if ((here | there) < 0) continue;
    if (!is_limited || join_counts(m, counts, e, (uint32_t)(here + there), most_corners))
      remove_diagonal(m->links, e, twin);
  }
  list_close(&memory);
}

/* Slivers are recut while the cells are still small, as that is quick only for small ones. */
static void merge_within_limits(CellMerging *m, PieceLimits limits) {
  enum { MOST_CORNERS_TO_RECUT = 12 };
  PieceLimits small = limits;
  if (limits.least_width > 0) {
    if (small.most_corners > MOST_CORNERS_TO_RECUT) small.most_corners = MOST_CORNERS_TO_RECUT;
    merge_convex_cells(m, small.most_corners);
    recut_slivers(m, small);
  }
  merge_convex_cells(m, limits.most_corners);
  if (limits.least_width > 0) absorb_slivers(m, limits);
}

/* Adds the piece of a cell, if it has one. `ring` is a list of Vec to work in. */
static void add_piece(Rings *out, List *ring, const Triangles *t, const uint32_t *edges,
                      uint32_t count, PieceLimits limits) {
  Vec *points = list_reserve(ring, count), *corners = list_reserve(&out->vertices, count);
  for (uint32_t i = 0; i < count; i++) points[i] = t->points[edge_origin(t, edges[i])];
  uint32_t found = convex_corners(points, count, corners);
  if (found == 0 || found > limits.most_corners) {
    ASSERT(limits.least_width > 0);
    corners = list_reserve(&out->vertices, TRIM_ROOM * (size_t)count);
    found = trim_to_convex(points, count, limits.most_corners, corners);
  }
  if (found == 0 || (limits.least_width > 0 && ring_is_thin(corners, found, limits.least_width)))
    return;
  out->vertices.count += found;
  rings_end_ring(out);
}

static OWN_FRAME void add_pieces(Rings *out, const Triangulation *t, PieceLimits limits) {
  CellMerging m;
  MergedCells cells;
  cell_merging_open(&m, t);
  merge_within_limits(&m, limits);
  collect_cells(&cells, &m);
  list_close(&m.memory);
  List ring;
  list_open(&ring, out->vertices.scratch, sizeof(Vec));
  const uint32_t *edges = cells.edges.items, *ends = cells.ends.items;
  for (uint32_t i = 0, start = 0; i < cells.ends.count; start = ends[i++])
    add_piece(out, &ring, &t->triangles, edges + start, ends[i] - start, limits);
  list_close(&ring);
  merged_cells_close(&cells);
}

/* With a least width the solid is cleaned first, as vertices in straight edges would make slivers.
 */
INTERNAL bool solid_decompose(Rings *out, const Shape *solid, PieceLimits limits) {
  Triangulation t;
  triangulation_open(&t, out->vertices.scratch);
  bool succeeded =
      limits.least_width > 0 ? triangulate_cleaned(&t, solid) : triangulate_solid(&t, solid);
  if (succeeded && t.inside > 0) add_pieces(out, &t, limits);
  triangulation_close(&t);
  return succeeded;
}
