#include "polygon_fill.h"

#include "vertex_insertion.h"

/* A polygon that has only some of its vertices so far. Each vertex goes by its index i in the whole
 * polygon, and border_slot(i) is the twin of the edge that now starts there. */
typedef struct {
  const Triangles *triangles;
  FillPolygon polygon; /* less the triangles that have been used */
  Cavity cavity;
  Scratch *scratch;
} PolygonFill;

INLINE uint32_t border_link(uint32_t i) { return border_slot(i) | EDGE_FLAGS; }

INLINE const Vec *fill_point(const PolygonFill *f, uint32_t i) {
  return &f->triangles->points[f->polygon.vertices[i]];
}

/* Makes the first triangle, and returns whether it turns left. */
static bool fill_start(PolygonFill *f, uint32_t second, uint32_t third) {
  uint32_t places[] = {0, second, third}, triangle = *f->polygon.triangles++;
  for (uint32_t k = 0; k < 3; k++) {
    f->triangles->edges[triangle + k].origin = f->polygon.vertices[places[k]];
    edges_join(f->triangles, triangle + k, border_link(places[k]));
  }
  return turn_through(fill_point(f, 0), fill_point(f, second), fill_point(f, third)) > 0;
}

/* Puts vertex i between two neighbours. Returns false if part of the polygon is in the way. */
INLINE bool fill_add(PolygonFill *f, uint32_t before, uint32_t i, uint32_t after) {
  const Triangles *t = f->triangles;
  const uint32_t *vertices = f->polygon.vertices;
  f->cavity.from = vertices[after];
  f->cavity.stack[0] =
      (CavityEdge){vertices[before], edge_twin(t, border_slot(before)), *f->polygon.triangles++};
  f->cavity.dug_through = false;
  uint32_t last = insert_fan(t, &f->cavity, vertices[i], border_link(i));
  if (last == NONE) return false;
  edges_join(t, last, border_link(before));
  if (f->cavity.dug_through) repair_fan(t, last, f->scratch);
  return true;
}

/* The vertices on either side of one, when it was taken out of the polygon. */
typedef struct {
  uint32_t before, after;
} FillNeighbours;

/* Whether a vertex is nearer to the line of the last edge than both its neighbours are. Without
 * such a vertex, the others might not all be in view of that edge. */
static bool is_nearest_to_base(const PolygonFill *f, uint32_t i, FillNeighbours n) {
  Span base = span(*fill_point(f, f->polygon.count - 1), *fill_point(f, 0));
  for (int k = 0; k < 2; k++)
    if (cross_sign(base, span(*fill_point(f, i), *fill_point(f, k ? n.after : n.before))) <= 0)
      return false;
  return true;
}

/* Takes vertices out at random until a triangle is left, and lists them in the opposite order. */
static void shuffle_insertion_order(const PolygonFill *f, uint32_t *order,
                                    FillNeighbours *neighbours) {
  uint32_t state = SHUFFLE_SEED;
  for (uint32_t i = 0; i < f->polygon.count; i++) {
    neighbours[i] = (FillNeighbours){i - 1, i + 1};
    order[i] = i + 1;
  }
  for (uint32_t left = f->polygon.count - 2; left > 1;) {
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a polygon has 3 vertices or more */
    uint32_t pick = random_below(&state, left), i = order[pick];
    FillNeighbours n = neighbours[i];
    if (is_nearest_to_base(f, i, n)) continue;
    neighbours[n.before].after = n.after;
    neighbours[n.after].before = n.before;
    order[pick] = order[--left];
    order[left] = i;
  }
}

INTERNAL void fill_cavity(const Triangles *t, FillPolygon polygon, Scratch *scratch) {
  List memory;
  size_t each = sizeof(CavityEdge) + sizeof(FillNeighbours) + sizeof(uint32_t);
  CavityEdge *stack = list_open_array(&memory, scratch, each, polygon.count);
  FillNeighbours *neighbours = (FillNeighbours *)(stack + polygon.count);
  uint32_t *order = (uint32_t *)(neighbours + polygon.count);
  PolygonFill f = {t, polygon, {.stack = stack, .count = 1}, scratch};
  shuffle_insertion_order(&f, order, neighbours);
  bool succeeded = fill_start(&f, order[0], polygon.count - 1);
  for (uint32_t k = 1; k < polygon.count - 2; k++)
    succeeded &= fill_add(&f, neighbours[order[k]].before, order[k], neighbours[order[k]].after);
  ASSERT(succeeded);
  list_close(&memory);
}

/* A vertex digs out two triangles on average. With many more, the order is an unlucky one. */
enum { MOST_DUG_FOR_A_VERTEX = 16 };

/* Adds the vertex half way between each two that are neighbours so far, and returns false if that
 * fails or takes too long. Indices are fixed-point with 32 bits of fraction, and `half` is half the
 * difference between neighbours. */
static bool halve_gaps(PolygonFill *f, uint64_t half) {
  uint32_t count = f->polygon.count;
  for (uint64_t place = half; place >> 32 < count; place += 2 * half) {
    uint32_t before = (uint32_t)((place - half) >> 32), i = (uint32_t)(place >> 32),
             after = (uint32_t)((place + half) >> 32);
    if (i == before || i == after) continue;
    if (!fill_add(f, before, i, after < count ? after : 0)) return false;
    if (f->cavity.dug / MOST_DUG_FOR_A_VERTEX > count) return false;
  }
  return true;
}

INTERNAL bool fill_ring(const Triangles *t, FillPolygon polygon, Scratch *scratch) {
  List memory;
  CavityEdge *stack = list_open_array(&memory, scratch, sizeof(CavityEdge), polygon.count);
  PolygonFill f = {t, polygon, {.stack = stack, .count = 1}, scratch};
  uint64_t gaps = 3;
  while (gaps < polygon.count) gaps *= 2;
  uint64_t finest = (((uint64_t)polygon.count << 32) + gaps - 1) / gaps, third = gaps / 3 * finest;
  bool succeeded = fill_start(&f, (uint32_t)(third >> 32), (uint32_t)(2 * third >> 32));
  for (uint64_t gap = third; succeeded && gap > finest; gap /= 2)
    succeeded = halve_gaps(&f, gap / 2);
  list_close(&memory);
  return succeeded;
}
