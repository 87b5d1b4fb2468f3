#include "delaunay.h"

#include "insertion_order.h"
#include "location.h"
#include "vertex_insertion.h"

/* While the work lasts, vertices are numbered in their order of insertion, so that those which are
 * near each other are so in memory too. */
typedef struct {
  Triangles triangles;
  uint32_t count;  /* of points, and so the ghost's number */
  uint32_t *order; /* by vertex: the index of the first point that is there */
  CavityEdge *stack;
} Insertion;

static void swap_indices(uint32_t *a, uint32_t *b) {
  uint32_t kept = *a;
  *a = *b;
  *b = kept;
}

/* Moves three points that turn left to the front of the order, if there are any. */
static bool find_first_triangle(const Vec *points, uint32_t *order, uint32_t count) {
  uint32_t i = 1;
  while (i < count && vec_equal(points[order[0]], points[order[i]])) i++;
  if (i < count) swap_indices(&order[1], &order[i]);
  for (i++; i < count; i++) {
    int turn = orientation(points[order[0]], points[order[1]], points[order[i]]);
    if (turn == 0) continue;
    swap_indices(&order[2], &order[i]);
    if (turn < 0) swap_indices(&order[1], &order[2]);
    return true;
  }
  return false;
}

/* That triangle, and one from each of its sides to the ghost. */
static uint32_t make_first_triangles(const Triangles *t, uint32_t ghost) {
  for (uint32_t e = 0; e < 3; e++) {
    uint32_t outer = 4 * (e + 1);
    t->edges[e].origin = t->edges[outer + 1].origin = e;
    t->edges[outer].origin = edge_after(e);
    t->edges[outer + 2].origin = ghost;
    edges_join(t, e, outer);
    edges_join(t, outer + 1, 4 * (edge_before(e) + 1) + 2);
  }
  return 4;
}

/* Returns the number of triangles, or NONE if the walks take more than some steps. For a repeated
 * point, `vertex_of` gets an equal one with a lower index, and the others' entries are left alone.
 */
static uint32_t insert_points(const Insertion *in, uint32_t *vertex_of, int64_t steps) {
  const Triangles *t = &in->triangles;
  uint32_t triangles = make_first_triangles(t, in->count), near = 0;
  for (uint32_t vertex = 3; vertex < in->count; vertex++) {
    uint32_t found = walk_to_point(t, near, t->points[vertex], in->count, &steps);
    if (!LIKELY(steps >= 0)) return NONE;
    near = insert_vertex(t, in->stack, found, vertex, &triangles);
    uint32_t same = edge_origin(t, near);
    if (!LIKELY(same == vertex)) {
      if (in->order[vertex] < in->order[same]) swap_indices(&in->order[vertex], &in->order[same]);
      vertex_of[in->order[vertex]] = in->order[same];
    }
    if (edge_target(t, near) == in->count) near = edge_to_left(t, near);
  }
  return triangles;
}

/* As delaunay_triangulate. If it does not sort the points, it may give up and return NONE. */
static uint32_t try_to_triangulate(DirectedEdge *edges, const Vec *points, uint32_t count,
                                   bool sorts, uint32_t *vertex_of, Scratch *scratch) {
  enum { MOST_STEPS_FOR_A_POINT = 8 };
  List memory;
  size_t vertices = (size_t)count + 1;
  Vec *sorted = list_open_array(&memory, scratch,
                                sizeof(Vec) + sizeof(uint32_t) + sizeof(CavityEdge), vertices);
  uint32_t *order = (uint32_t *)(sorted + vertices), triangles = 0;
  order_for_insertion(points, count, sorts, order, scratch);
  if (find_first_triangle(points, order, count)) {
    for (uint32_t i = 0; i < count; i++) {
      sorted[i] = points[order[i]];
      vertex_of[i] = i;
    }
    sorted[count] = ghost_point();
    order[count] = count;
    Insertion in = {{sorted, edges}, count, order, (CavityEdge *)(order + vertices)};
    triangles =
        insert_points(&in, vertex_of, sorts ? INT64_MAX : MOST_STEPS_FOR_A_POINT * (int64_t)count);
  }
  for (size_t e = 0; triangles != NONE && e < 4 * (size_t)triangles; e += 4)
    for (size_t k = e; k < e + 3; k++) edges[k].origin = order[edges[k].origin];
  list_close(&memory);
  return triangles;
}

INTERNAL uint32_t delaunay_triangulate(DirectedEdge *edges, const Vec *points, uint32_t count,
                                       uint32_t *vertex_of, Scratch *scratch) {
  uint32_t triangles = NONE;
  for (int sorts = !points_follow_a_curve(points, count); triangles == NONE; sorts = true)
    triangles = try_to_triangulate(edges, points, count, sorts, vertex_of, scratch);
  if (triangles > 0 && triangles < 2 * count - 2) /* some points repeat */
    for (uint32_t i = 0; i < count; i++) vertex_of[i] = vertex_of[vertex_of[i]];
  return triangles;
}
