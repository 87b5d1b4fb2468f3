#include "convex_cells.h"

#include "../../base/sort.h"
#include "../../primitive/ring.h"

/* A half-edge's place in its cell. One that is in no cell has NONE after it. */
typedef struct {
  uint32_t before, after;
} CellLink;

OUT_OF_LINE bool turns_left_or_goes_on(const Vec *from, const Vec *at, const Vec *to) {
  int turn = turn_through(from, at, to);
  return turn > 0 || (turn == 0 && vec_compare(*from, *at) == vec_compare(*at, *to));
}

/* Whether the corner at a half-edge's origin is convex once the edge is gone. */
ALWAYS_INLINE bool stays_convex(const Triangles *t, const CellLink *links, uint32_t e,
                                uint32_t twin) {
  const Vec *from = &t->points[edge_origin(t, links[e].before)],
            *at = &t->points[edge_origin(t, e)],
            *to = &t->points[edge_target(t, links[twin].after)];
  int turn = filtered_turn(span(*from, *at), span(*at, *to));
  return LIKELY(turn != 0) ? turn > 0 : turns_left_or_goes_on(from, at, to);
}

/* Unlinks a half-edge, so that its cell goes on into the cell of its twin. */
static void bypass_edge(CellLink *links, uint32_t e, uint32_t twin) {
  links[links[e].before].after = links[twin].after;
  links[links[twin].after].before = links[e].before;
}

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

static void remove_diagonals(const Triangles *t, CellLink *links, const uint64_t *keys,
                             size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint32_t e = (uint32_t)keys[i], twin = edge_twin(t, e);
    bool may_go = stays_convex(t, links, e, twin);
    may_go &= stays_convex(t, links, twin, e);
    if (!may_go) continue;
    bypass_edge(links, e, twin);
    bypass_edge(links, twin, e);
    links[e].after = links[twin].after = NONE;
  }
}

/* Adds the cell of a half-edge, and takes its half-edges out of the links. */
static void collect_cell(ConvexCells *cells, CellLink *links, uint32_t e) {
  uint32_t *edges = cells->edges.items, count = (uint32_t)cells->edges.count;
  for (uint32_t next; (next = links[e].after) != NONE; e = next) {
    edges[count++] = e;
    links[e].after = NONE;
  }
  cells->edges.count = count;
  LIST_PUSH(&cells->ends, uint32_t, count);
}

INTERNAL void convex_cells_merge(ConvexCells *cells, const Triangulation *whole) {
  Scratch *scratch = whole->memory.scratch;
  size_t triangles = whole->inside, edges = 4 * (size_t)whole->count, room = 3 * triangles + 1;
  list_open_array(&cells->edges, scratch, sizeof(uint32_t), 3 * triangles);
  list_open_array(&cells->ends, scratch, sizeof(uint32_t), triangles);
  List memory;
  uint64_t *keys = list_open_array(&memory, scratch, 1,
                                   room * sizeof *keys + edges * sizeof(CellLink) +
                                       (triangles + 1) * sizeof(uint32_t));
  CellLink *links = (CellLink *)(keys + room);
  uint32_t *inside = (uint32_t *)(links + edges);
  list_inside(whole, inside);
  remove_diagonals(&whole->triangles, links, keys, list_diagonals(whole, inside, links, keys));
  for (size_t i = 0; i < triangles; i++)
    for (uint32_t e = inside[i]; e < inside[i] + 3; e++)
      if (links[e].after != NONE) collect_cell(cells, links, e);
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
