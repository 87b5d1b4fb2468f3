#include "convex_cells.h"

#include "../base/sort.h"

/* A half-edge's place in its cell. One that is in no cell has NONE after it. */
typedef struct {
  uint32_t before, after;
} CellLink;

/* Whether the corner at a half-edge's origin is convex once the edge is gone. */
static bool stays_convex(const Triangles *t, const CellLink *links, uint32_t e) {
  const Vec *from = &t->points[edge_origin(t, links[e].before)],
            *at = &t->points[edge_origin(t, e)],
            *to = &t->points[edge_target(t, links[edge_twin(t, e)].after)];
  int turn = turn_through(from, at, to);
  return turn > 0 || (turn == 0 && vec_compare(*from, *at) == vec_compare(*at, *to));
}

/* Leads the cell past a half-edge, on to the cell of its twin. */
static void bypass_edge(CellLink *links, uint32_t e, uint32_t twin) {
  links[links[e].before].after = links[twin].after;
  links[links[twin].after].before = links[e].before;
}

/* Makes a cell of each triangle inside, and lists the edges between them, longest first. */
static void list_diagonals(const Triangulation *whole, CellLink *links, List *keys) {
  const Triangles *t = &whole->triangles;
  for (uint32_t e = 0; e < 4 * whole->count; e++) {
    links[e].after = NONE;
    if (e == spare_slot(e) || !edge_is_inside(t, e)) continue;
    links[e] = (CellLink){edge_before(e), edge_after(e)};
    if (t->edges[e].link > e) continue; /* it is constrained, or its twin is yet to come */
    Vec along = vec_sub(t->points[edge_target(t, e)], t->points[edge_origin(t, e)]);
    LIST_PUSH(keys, uint64_t, ~bits_of(vec_dot(along, along)) >> 48 << 32 | e);
  }
  uint64_t *spare = list_reserve(keys, keys->count);
  radix_sort(keys->items, spare, keys->count, 32);
}

INTERNAL void convex_cells_merge(ConvexCells *cells, const Triangulation *whole) {
  const Triangles *t = &whole->triangles;
  Scratch *scratch = whole->memory.scratch;
  List memory, keys;
  CellLink *links = list_open_array(&memory, scratch, sizeof(CellLink), 4 * (size_t)whole->count);
  list_open_array(&keys, scratch, sizeof(uint64_t), 3 * (size_t)whole->inside);
  list_diagonals(whole, links, &keys);
  for (size_t i = 0; i < keys.count; i++) {
    uint32_t e = (uint32_t)((uint64_t *)keys.items)[i], twin = edge_twin(t, e);
    if (!stays_convex(t, links, e) || !stays_convex(t, links, twin)) continue;
    bypass_edge(links, e, twin);
    bypass_edge(links, twin, e);
    links[e].after = links[twin].after = NONE;
  }
  list_close(&keys);

  list_open(&cells->edges, scratch, sizeof(uint32_t));
  list_open(&cells->ends, scratch, sizeof(uint32_t));
  for (uint32_t first = 0; first < 4 * whole->count; first++) {
    if (links[first].after == NONE) continue;
    for (uint32_t e = first, next; (next = links[e].after) != NONE; e = next) {
      LIST_PUSH(&cells->edges, uint32_t, e);
      links[e].after = NONE;
    }
    LIST_PUSH(&cells->ends, uint32_t, (uint32_t)cells->edges.count);
  }
  list_close(&memory);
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
    ConvexCells cells;
    convex_cells_merge(&cells, &t);
    const uint32_t *edges = cells.edges.items, *ends = cells.ends.items;
    for (uint32_t i = 0, start = 0; i < cells.ends.count; start = ends[i++])
      add_cell(out, &t.triangles, edges + start, ends[i] - start);
    convex_cells_close(&cells);
  }
  triangulation_close(&t);
  return succeeded;
}
