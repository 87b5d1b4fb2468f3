#include "polygon_fill.h"

#include "vertex_insertion.h"

/* A polygon that is growing. Vertices go by their places in the rim, and the rim slot of each is
 * the twin of the edge that starts there. */
typedef struct {
  const Triangles *triangles;
  PolygonRim rim; /* less the triangles that have been used */
  Hole hole;
  Scratch *scratch;
} Filling;

INLINE uint32_t rim_link(uint32_t i) { return rim_slot(i) | EDGE_FLAGS; }

INLINE const Vec *rim_point(const Filling *f, uint32_t i) {
  return &f->triangles->points[f->rim.vertices[i]];
}

/* Makes the first triangle, and returns whether it turns left. */
static bool filling_start(Filling *f, uint32_t second, uint32_t third) {
  uint32_t places[] = {0, second, third}, triangle = *f->rim.triangles++;
  for (uint32_t k = 0; k < 3; k++) {
    f->triangles->edges[triangle + k].origin = f->rim.vertices[places[k]];
    edges_join(f->triangles, triangle + k, rim_link(places[k]));
  }
  return turn_through(rim_point(f, 0), rim_point(f, second), rim_point(f, third)) > 0;
}

/* Puts vertex i between two neighbours. Returns false if part of the polygon is in the way. */
INLINE bool filling_add(Filling *f, uint32_t before, uint32_t i, uint32_t after) {
  const Triangles *t = f->triangles;
  const uint32_t *vertices = f->rim.vertices;
  f->hole.from = vertices[after];
  f->hole.stack[0] =
      (HoleEdge){vertices[before], edge_twin(t, rim_slot(before)), *f->rim.triangles++};
  f->hole.dug_through = false;
  uint32_t last = insert_fan(t, &f->hole, vertices[i], rim_link(i));
  if (last == NONE) return false;
  edges_join(t, last, rim_link(before));
  if (f->hole.dug_through) repair_fan(t, last, f->scratch);
  return true;
}

/* The vertices on either side of one, when it was taken out of the rim. */
typedef struct {
  uint32_t before, after;
} RimNeighbours;

/* Whether a vertex is nearer to the line of the last edge than both its neighbours are. Without
 * such a vertex, the others might not all be in view of that edge. */
static bool is_nearest_to_base(const Filling *f, uint32_t i, RimNeighbours n) {
  Span base = span(*rim_point(f, f->rim.count - 1), *rim_point(f, 0));
  for (int k = 0; k < 2; k++)
    if (cross_sign(base, span(*rim_point(f, i), *rim_point(f, k ? n.after : n.before))) <= 0)
      return false;
  return true;
}

/* Takes vertices out at random until a triangle is left, and lists them in the opposite order. */
static void shuffle_rim(const Filling *f, uint32_t *order, RimNeighbours *neighbours) {
  uint32_t state = SHUFFLE_SEED;
  for (uint32_t i = 0; i < f->rim.count; i++) {
    neighbours[i] = (RimNeighbours){i - 1, i + 1};
    order[i] = i + 1;
  }
  for (uint32_t left = f->rim.count - 2; left > 1;) {
    uint32_t pick = random_below(&state, left), i = order[pick];
    RimNeighbours n = neighbours[i];
    if (is_nearest_to_base(f, i, n)) continue;
    neighbours[n.before].after = n.after;
    neighbours[n.after].before = n.before;
    order[pick] = order[--left];
    order[left] = i;
  }
}

INTERNAL void fill_cavity(const Triangles *t, PolygonRim rim, Scratch *scratch) {
  List memory;
  size_t each = sizeof(HoleEdge) + sizeof(RimNeighbours) + sizeof(uint32_t);
  HoleEdge *stack = list_open_array(&memory, scratch, each, rim.count);
  RimNeighbours *neighbours = (RimNeighbours *)(stack + rim.count);
  uint32_t *order = (uint32_t *)(neighbours + rim.count);
  Filling f = {t, rim, {.stack = stack, .count = 1}, scratch};
  shuffle_rim(&f, order, neighbours);
  bool is_sound = filling_start(&f, order[0], rim.count - 1);
  for (uint32_t k = 1; k < rim.count - 2; k++)
    is_sound &= filling_add(&f, neighbours[order[k]].before, order[k], neighbours[order[k]].after);
  ASSERT(is_sound);
  list_close(&memory);
}

/* A vertex digs out two triangles on average. With many more, the order is an unlucky one. */
enum { MOST_DUG_FOR_A_VERTEX = 16 };

/* Adds the vertices that halve each gap. Places are in units of 2^-32, and `half` is half a gap. */
static bool halve_gaps(Filling *f, uint64_t half) {
  uint32_t count = f->rim.count;
  for (uint64_t place = half; place >> 32 < count; place += 2 * half) {
    uint32_t before = (uint32_t)((place - half) >> 32), i = (uint32_t)(place >> 32),
             after = (uint32_t)((place + half) >> 32);
    if (i == before || i == after) continue;
    if (!filling_add(f, before, i, after < count ? after : 0)) return false;
    if (f->hole.dug / MOST_DUG_FOR_A_VERTEX > count) return false;
  }
  return true;
}

INTERNAL bool fill_ring(const Triangles *t, PolygonRim rim, Scratch *scratch) {
  List memory;
  HoleEdge *stack = list_open_array(&memory, scratch, sizeof(HoleEdge), rim.count);
  Filling f = {t, rim, {.stack = stack, .count = 1}, scratch};
  uint64_t gaps = 3;
  while (gaps < rim.count) gaps *= 2;
  uint64_t finest = (((uint64_t)rim.count << 32) + gaps - 1) / gaps, third = gaps / 3 * finest;
  bool is_sound = filling_start(&f, (uint32_t)(third >> 32), (uint32_t)(2 * third >> 32));
  for (uint64_t gap = third; is_sound && gap > finest; gap /= 2) is_sound = halve_gaps(&f, gap / 2);
  list_close(&memory);
  return is_sound;
}
