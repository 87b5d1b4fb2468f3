#include "delaunay.h"

#include "insertion_order.h"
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

ALWAYS_INLINE bool is_right_of(Vec from, Vec to, Vec p) {
  Rough turn = rough_turn(NULL, p, from, p, to);
  if (LIKELY(rough_settles(turn, FOR_SIGN))) return turn.value < 0;
  return orientation(p, from, to) < 0;
}

/* Walks from an edge that has no ghost to a triangle that holds a point, if only on its outline.
 * For a point outside the hull, that is a triangle with the ghost whose real edge faces it. In a
 * Delaunay triangulation such a walk cannot go round in circles. */
INLINE uint32_t walk_to_point(const Triangles *t, uint32_t e, Vec p, uint32_t ghost) {
  Vec from = t->points[edge_origin(t, e)], to = t->points[edge_target(t, e)];
  if (is_right_of(from, to, p) || (edge_apex(t, e) == ghost && !is_right_of(to, from, p))) {
    Vec kept = from;
    from = to;
    to = kept;
    e = t->edges[e].link;
  }
  while (edge_apex(t, e) != ghost) {
    Vec apex = t->points[edge_apex(t, e)];
    if (is_right_of(to, apex, p)) {
      e = t->edges[edge_after(e)].link;
      from = apex;
    } else if (is_right_of(apex, from, p)) {
      e = t->edges[edge_before(e)].link;
      to = apex;
    } else break;
  }
  return first_edge(e);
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

/* Returns the number of triangles. For a repeated point, `vertex_of` gets an equal one with a lower
 * index, and the others' entries are left alone. */
static uint32_t insert_points(const Insertion *in, uint32_t *vertex_of) {
  const Triangles *t = &in->triangles;
  uint32_t triangles = make_first_triangles(t, in->count), near = 0;
  for (uint32_t vertex = 3; vertex < in->count; vertex++) {
    uint32_t found = walk_to_point(t, near, t->points[vertex], in->count);
    uint32_t same = vertex_at(t, found, t->points[vertex]);
    if (same != NONE) {
      if (in->order[vertex] < in->order[same]) swap_indices(&in->order[vertex], &in->order[same]);
      vertex_of[in->order[vertex]] = in->order[same];
      for (near = found; edge_origin(t, near) != same;) near++;
    } else {
      near = split_triangle(t, in->stack, found, vertex, 4 * triangles);
      triangles += 2;
    }
    if (edge_target(t, near) == in->count) near = edge_to_left(t, near);
  }
  return triangles;
}

INTERNAL uint32_t delaunay_triangulate(DirectedEdge *edges, const Vec *points, uint32_t count,
                                       uint32_t *vertex_of, Scratch *scratch) {
  List memory;
  size_t vertices = (size_t)count + 1;
  Vec *sorted = list_open_array(&memory, scratch,
                                sizeof(Vec) + sizeof(uint32_t) + sizeof(CavityEdge), vertices);
  uint32_t *order = (uint32_t *)(sorted + vertices), triangles = 0;
  order_for_insertion(points, count, order, scratch);
  if (find_first_triangle(points, order, count)) {
    for (uint32_t i = 0; i < count; i++) {
      sorted[i] = points[order[i]];
      vertex_of[i] = i;
    }
    sorted[count] = ghost_point();
    order[count] = count;
    Insertion in = {{sorted, edges}, count, order, (CavityEdge *)(order + vertices)};
    triangles = insert_points(&in, vertex_of);
    for (DirectedEdge *e = edges; e < edges + 4 * (size_t)triangles; e += 4)
      for (int k = 0; k < 3; k++) e[k].origin = order[e[k].origin];
    if (triangles < 2 * count - 2) /* some points repeat */
      for (uint32_t i = 0; i < count; i++) vertex_of[i] = vertex_of[vertex_of[i]];
  }
  list_close(&memory);
  return triangles;
}
