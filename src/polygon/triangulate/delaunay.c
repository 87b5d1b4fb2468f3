#include "delaunay.h"

#include "../../base/sort.h"
#include "../../primitive/ring.h"
#include "vertex_insertion.h"

/* A key for the order of insertion is a round, then a place on the curve, then a point's index. */
enum { POINT_BITS = 28, CURVE_BITS = 32, FINAL_ROUND = 15 };
#define POINT_MASK ((UINT64_C(1) << POINT_BITS) - 1)

/* Moves bit i of a 16-bit number to bit 2i. */
INLINE uint32_t interleaved(uint32_t x) {
  x = (x | x << 8) & 0x00ff00ff;
  x = (x | x << 4) & 0x0f0f0f0f;
  x = (x | x << 2) & 0x33333333;
  return (x | x << 1) & 0x55555555;
}

static Box keyed_bounds(const Vec *points, const uint64_t *keys, size_t count) {
  /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): count is never 0 */
  Box box = box_at(points[keys[0] & POINT_MASK]);
  for (size_t i = 1; i < count; i++) box = box_union(box, box_at(points[keys[i] & POINT_MASK]));
  return box;
}

/* Sorts keys by their rounds, and within each along the curve. A crowd in one cell of the curve's
 * grid is sorted again on a finer grid, so clusters and outliers cost no long walks. */
static void sort_along_curve(const Vec *points, uint64_t *keys, uint64_t *spare, size_t count) {
  enum { MOST_IN_CELL = 32 };
  Box box = keyed_bounds(points, keys, count);
  double shrink = box_size(box) <= DBL_MAX ? 1 : 0.5; /* so that differences are finite */
  box = (Box){vec_times(box.min, shrink), vec_times(box.max, shrink)};
  double size = box_size(box), cells = count < 1000 ? 255 : count < 30000 ? 1023 : 32767;
  if (size == 0) return;
  for (size_t i = 0; i < count; i++) {
    Vec at = vec_sub(vec_times(points[keys[i] & POINT_MASK], shrink), box.min);
    uint64_t place = interleaved((uint32_t)(at.x / size * cells)) |
                     interleaved((uint32_t)(at.y / size * cells)) << 1;
    keys[i] = (keys[i] & ~((uint64_t)UINT32_MAX << POINT_BITS)) | place << POINT_BITS;
  }
  radix_sort(keys, spare, count, POINT_BITS);
  for (size_t start = 0, end = 1; start < count; start = end++) {
    while (end < count && (keys[end] ^ keys[start]) >> POINT_BITS == 0) end++;
    if (end - start > MOST_IN_CELL) sort_along_curve(points, keys + start, spare, end - start);
  }
}

/* Three points in four go in the last round, three in four of the rest in the one before... */
static void order_points(const Vec *points, uint64_t *keys, uint32_t count) {
  uint32_t state = SHUFFLE_SEED;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t chance = random_below(&state, UINT32_C(1) << 30) | UINT32_C(1) << 30;
    keys[i] = (uint64_t)(FINAL_ROUND - lowest_bit(chance) / 2) << (CURVE_BITS + POINT_BITS) | i;
  }
  sort_along_curve(points, keys, keys + count, count);
}

/* Two triangles that fill the bounds, and one from each of their sides to the ghost. */
static uint32_t make_frame(const Triangles *t, Vec *points, uint32_t count, Box box) {
  static const uint8_t origins[6][3] = {{0, 1, 2}, {2, 3, 0}, {1, 0, 4},
                                        {2, 1, 4}, {3, 2, 4}, {0, 3, 4}};
  static const uint8_t twins[6][3] = {{8, 12, 6},  {16, 20, 2}, {0, 22, 13},
                                      {1, 10, 17}, {4, 14, 21}, {5, 18, 9}};
  uint32_t vertices[FRAME_POINTS];
  for (uint32_t k = 0; k < FRAME_POINTS; k++) {
    points[count + k] = k < 4 ? box_corner(box, k) : ghost_point();
    vertices[k] = count + k;
  }
  for (uint32_t i = 0; i < count; i++) { /* a corner that is one of the points goes by its number */
    if (LIKELY(points[i].x != box.min.x && points[i].x != box.max.x)) continue;
    for (uint32_t k = 0; k < 4; k++)
      if (vec_equal(points[i], points[count + k])) vertices[k] = i;
  }
  for (uint32_t i = 0; i < 6; i++)
    for (uint32_t k = 0; k < 3; k++)
      t->edges[4 * i + k] = (DirectedEdge){vertices[origins[i][k]], twins[i][k]};
  return 6;
}

ALWAYS_INLINE int edge_side(const Triangles *t, uint32_t e, Vec p) {
  return turn_sign(p, t->points[edge_origin(t, e)], p, t->points[edge_target(t, e)]);
}

/* Walks from a real triangle to one that holds a point, if only on its outline. In a Delaunay
 * triangulation such a walk cannot go round in circles. */
static uint32_t walk_to_point(const Triangles *t, uint32_t e, Vec p) {
  for (int passed = 0; passed < 3; passed++, e = edge_after(e)) {
    if (edge_side(t, e, p) >= 0) continue;
    e = t->edges[e].link;
    passed = 0;
  }
  return first_edge(e);
}

INLINE bool has_ghost(const Triangles *t, uint32_t triangle, uint32_t ghost) {
  const DirectedEdge *e = t->edges + triangle;
  return (e[0].origin == ghost) | (e[1].origin == ghost) | (e[2].origin == ghost);
}

/* The triangle's vertex that is at a point, or NONE. */
INLINE uint32_t vertex_at(const Triangles *t, uint32_t triangle, Vec p) {
  for (uint32_t e = triangle; e < triangle + 3; e++)
    if (!LIKELY(!vec_equal(t->points[edge_origin(t, e)], p))) return edge_origin(t, e);
  return NONE;
}

/* Inserts a vertex in a triangle, using two new ones. Returns a half-edge that starts from it. */
static uint32_t split_triangle(const Triangles *t, CavityEdge *stack, uint32_t triangle,
                               uint32_t vertex, uint32_t unused) {
  const DirectedEdge *e = t->edges + triangle;
  stack[2] = (CavityEdge){e[1].origin, e[0].link, triangle};
  stack[1] = (CavityEdge){e[2].origin, e[1].link, unused};
  stack[0] = (CavityEdge){e[0].origin, e[2].link, unused + 4};
  Cavity cavity = {.from = e[0].origin, .stack = stack, .count = 3};
  uint32_t last = insert_fan(t, &cavity, vertex, spare_slot(0));
  edges_join(t, last, t->edges[spare_slot(0)].link);
  return edge_after(last);
}

INTERNAL uint32_t delaunay_triangulate(const Triangles *t, Vec *points, uint32_t count,
                                       uint32_t *vertex_of, Scratch *scratch) {
  ASSERT(t->points == points && count > 0 && count <= POINT_MASK);
  Box box = vertices_bounds(points, count);
  if (span_is_axis_aligned(span(box.min, box.max))) return 0;
  uint32_t ghost = count + FRAME_POINTS - 1, triangles = make_frame(t, points, count, box),
           near = 0;
  List memory; /* the keys, and then room for sorting them or for the stack */
  uint64_t *keys = list_open_array(&memory, scratch, sizeof(uint64_t) + sizeof(CavityEdge),
                                   (size_t)count + FRAME_POINTS);
  order_points(points, keys, count);
  for (uint32_t k = 0; k < count; k++) {
    uint32_t i = (uint32_t)(keys[k] & POINT_MASK);
    near = walk_to_point(t, near, points[i]);
    vertex_of[i] = vertex_at(t, near, points[i]);
    if (vertex_of[i] != NONE) continue;
    vertex_of[i] = i;
    near = split_triangle(t, (CavityEdge *)(keys + count), near, i, 4 * triangles);
    triangles += 2;
    while (has_ghost(t, first_edge(near), ghost)) near = edge_to_left(t, near);
  }
  list_close(&memory);
  return triangles;
}
