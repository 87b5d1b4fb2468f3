#include "voronoi.h"

#include "subdivision.h"
#include "triangulation.h"

enum { FAR_SITES = 4 };

/* Below, distances are by the greater of their two parts, which is at least 0.7 of the true one. */
INLINE double distance_to_box(Vec p, Box box) {
  return vec_max_norm(vec_sub(p, box_clamp(box, p)));
}

/* A distance within which all of a box has a site. It is a few roundings at least. */
static double reach_of_sites(const Vec *sites, uint32_t count, Box box) {
  double reach = HUGE_VAL;
  for (uint32_t i = 0; i < count; i++)
    reach = lesser(reach, greater(vec_max_norm(vec_sub(sites[i], box.min)),
                                  vec_max_norm(vec_sub(sites[i], box.max))));
  return reach + snap_distance(box_magnitude(box));
}

/* Triangulates the sites that may own a part of the box, and after them the far ones. Leaving out
 * the others keeps the corners near, and so their roundings small. `vertex_of` gets each site's
 * vertex, or NONE. */
static void triangulate_sites(Triangulation *t, const Vec *sites, uint32_t count, Box box,
                              double reach, uint32_t *vertex_of) {
  List memory;
  Vec *kept = list_open_array(&memory, t->memory.scratch, sizeof(Vec), (size_t)count + FAR_SITES);
  uint32_t size = 0;
  for (uint32_t i = 0; i < count; i++) {
    vertex_of[i] = distance_to_box(sites[i], box) <= 1.5 * reach ? size : NONE;
    kept[size] = sites[i];
    size += vertex_of[i] != NONE;
  }
  for (uint32_t k = 0; k < FAR_SITES; k++) kept[size++] = box_corner(box_grown(box, 2 * reach), k);
  triangulate_points(t, kept, size);
  list_close(&memory);
}

/* Whole-numbered answers come out whole. Any other is off by a rounding of its coordinates, and by
 * at most 2^-42 of the radius. */
INLINE Vec circumcentre(Vec a, Vec b, Vec c) {
  Scaled cross = cross_value(span(c, a), span(c, b)), dot = dot_value(span(c, a), span(c, b));
  return point_off(a, span(a, b), cross, dot, (Scaled){2 * cross.value, cross.exponent});
}

/* Sites that are on one circle, if only up to rounding, give a cluster of centres where there
 * should be one. So a centre takes the place of those that are within this share of its radius. */
#define SAME_CENTRE 0x1p-41

/* Marks a triangle, in its spare slot's link, as having its last centre. */
INLINE bool settle_centre(const Triangles *t, uint32_t e) {
  bool is_new = !t->edges[spare_slot(e)].link;
  t->edges[spare_slot(e)].link = 1;
  return is_new;
}

/* Gives a triangle's centre to all the triangles that it can reach by way of centres near it. */
static void spread_centre(const Triangles *t, Vec *centres, uint32_t first, List *stack) {
  Vec centre = centres[first / 4];
  double near = SAME_CENTRE * vec_max_norm(vec_sub(t->points[edge_origin(t, first)], centre)) +
                snap_distance(vec_max_norm(centre));
  for (;; first = ((uint32_t *)stack->items)[--stack->count]) {
    for (uint32_t e = first; e < first + 3; e++) {
      uint32_t beyond = first_edge(t->edges[e].link);
      if (LIKELY(vec_max_norm(vec_sub(centres[beyond / 4], centre)) > near)) continue;
      if (!settle_centre(t, beyond)) continue;
      centres[beyond / 4] = centre;
      LIST_PUSH(stack, uint32_t, beyond);
    }
    if (stack->count == 0) return;
  }
}

/* Fills `centres`, by triangle, and `leaving`, by vertex, with a half-edge that starts there. */
static void find_centres(const Triangulation *whole, Vec *centres, uint32_t *leaving) {
  const Triangles t = whole->triangles;
  uint32_t far = whole->point_count - FAR_SITES;
  for (uint32_t e = 0; e < 4 * whole->count; e += 4) {
    uint32_t a = edge_origin(&t, e), b = edge_origin(&t, e + 1), c = edge_origin(&t, e + 2);
    bool is_wanted = (a < far) | (b < far) | (c < far);
    leaving[a] = e;
    leaving[b] = e + 1;
    leaving[c] = e + 2;
    centres[e / 4] =
        is_wanted ? circumcentre(t.points[a], t.points[b], t.points[c]) : vec(HUGE_VAL, HUGE_VAL);
    t.edges[spare_slot(e)].link = !is_wanted;
  }
  List stack;
  list_open(&stack, whole->memory.scratch, sizeof(uint32_t));
  for (uint32_t e = 0; e < 4 * whole->count; e += 4)
    if (settle_centre(&t, e)) spread_centre(&t, centres, e, &stack);
  list_close(&stack);
}

/* Adds the corners round a half-edge's origin, each once. `cells` has room for them. */
static void add_corners(Rings *cells, const Triangles *t, const Vec *centres, uint32_t first) {
  Vec *corners = cells->vertices.items, last = centres[first / 4];
  size_t count = cells->vertices.count;
  uint32_t e = first;
  do {
    e = edge_to_left(t, e);
    corners[count] = centres[e / 4];
    count += (centres[e / 4].x != last.x) | (centres[e / 4].y != last.y);
    last = centres[e / 4];
  } while (e != first);
  cells->vertices.count = count;
}

INTERNAL bool voronoi_cells(Rings *cells, const Vec *sites, uint32_t count, Box box) {
  if (count == 0) return true;
  double reach = reach_of_sites(sites, count, box);
  /* No corner is 16 reaches from the box, and the differences of two must be finite as well. */
  if (!(4 * box_magnitude(box) + 64 * reach <= DBL_MAX)) return false;
  Scratch *scratch = cells->vertices.scratch;
  List memory;
  size_t points = (size_t)count + FAR_SITES + 1;
  Vec *centres = list_open_array(&memory, scratch, 2 * sizeof(Vec) + 2 * sizeof(uint32_t), points);
  uint32_t *vertex_of = (uint32_t *)(centres + 2 * points), *leaving = vertex_of + points;
  Triangulation t;
  triangulation_open(&t, scratch);
  triangulate_sites(&t, sites, count, box, reach, vertex_of);
  ASSERT(t.count > 0);
  memset(leaving, 0xff, points * sizeof *leaving);
  find_centres(&t, centres, leaving);
  list_reserve(&cells->vertices, 3 * (size_t)t.count);
  list_reserve(&cells->ends, count);
  for (uint32_t i = 0; i < count; i++) {
    if (vertex_of[i] != NONE && leaving[vertex_of[i]] != NONE)
      add_corners(cells, &t.triangles, centres, leaving[vertex_of[i]]);
    rings_end_ring(cells);
  }
  triangulation_close(&t);
  list_close(&memory);
  return true;
}
