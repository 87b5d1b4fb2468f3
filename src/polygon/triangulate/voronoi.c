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
 * vertex, or NONE. A site that is 1.5 reaches from the box can own none of it, as that is over the
 * square root of 2. The far ones are 2 reaches off. */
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

/* Marks of a triangle, in its spare slot's link: it has been in a cluster, or has its last centre.
 */
enum { IS_GATHERED = 1, IS_SETTLED = 2 };

/* Returns whether the mark is new. */
INLINE bool mark_triangle(const Triangles *t, uint32_t e, uint32_t mark) {
  bool is_new = !(t->edges[spare_slot(e)].link & mark);
  t->edges[spare_slot(e)].link |= mark;
  return is_new;
}

INLINE double vec_gap(Vec a, Vec b) { return vec_max_norm(vec_sub(a, b)); }

INLINE double radius_of_triangle(const Triangles *t, const Vec *centres, uint32_t e) {
  return vec_gap(t->points[edge_origin(t, e)], centres[e / 4]);
}

/* Sites that are on one circle, if only up to rounding, give a cluster of centres where there
 * should be one. So a centre takes the place of those that are within this share of its radius. */
#define SAME_CENTRE 0x1p-41

INLINE double same_centre_distance(Vec centre, double radius) {
  return SAME_CENTRE * radius + snap_distance(vec_max_norm(centre));
}

/* The cluster of n sites round a circle is wider than that, some n^2 / 40 roundings. This share of
 * the radius is enough for 100,000. Such a cluster becomes one centre only if that proves safe. */
#define CLUSTER_STEP 0x1p-20

/* Triangles whose centres are joined by short steps. Lengths are shares of `unit`. */
typedef struct {
  List triangles; /* of uint32_t: their first edges */
  double unit;
  double shortest_chord, shortest_exit; /* of its outer edges, and of the steps across those */
} Cluster;

INLINE Vec way_in_units(const Cluster *c, Vec from, Vec to) {
  return vec((to.x - from.x) / c->unit, (to.y - from.y) / c->unit);
}

static void gather_cluster(Cluster *c, const Triangles *t, const Vec *centres, uint32_t first) {
  c->unit = radius_of_triangle(t, centres, first);
  c->shortest_chord = c->shortest_exit = HUGE_VAL;
  c->triangles.count = 0;
  LIST_PUSH(&c->triangles, uint32_t, first);
  for (size_t i = 0; i < c->triangles.count; i++) {
    first = ((uint32_t *)c->triangles.items)[i];
    for (uint32_t e = first; e < first + 3; e++) {
      uint32_t beyond = first_edge(t->edges[e].link);
      double step = vec_gap(centres[beyond / 4], centres[first / 4]) / c->unit;
      if (step <= CLUSTER_STEP) {
        if (mark_triangle(t, beyond, IS_GATHERED)) LIST_PUSH(&c->triangles, uint32_t, beyond);
        continue;
      }
      double chord = vec_gap(t->points[edge_origin(t, e)], t->points[edge_target(t, e)]);
      c->shortest_chord = lesser(c->shortest_chord, chord / c->unit);
      c->shortest_exit = lesser(c->shortest_exit, step);
    }
  }
}

/* The rounding of the sites moves its centre least. */
static uint32_t largest_in_cluster(const Cluster *c, const Triangles *t) {
  const uint32_t *e = c->triangles.items, *end = e + c->triangles.count;
  uint32_t largest = *e;
  for (double most = 0; e < end; e++) {
    Vec a = t->points[edge_origin(t, *e)];
    double area = vec_cross(way_in_units(c, a, t->points[edge_origin(t, *e + 1)]),
                            way_in_units(c, a, t->points[edge_origin(t, *e + 2)]));
    largest = area > most ? *e : largest;
    most = greater(most, area);
  }
  return largest;
}

/* Gives a cluster one centre, if all its sites are within a few roundings of one circle, and no
 * edge that leaves it would turn by nearly the angle between that edge and the next. */
static void merge_cluster(const Cluster *c, const Triangles *t, Vec *centres) {
  uint32_t largest = largest_in_cluster(c, t);
  Vec centre = centres[largest / 4];
  Vec radius = way_in_units(c, centre, t->points[edge_origin(t, largest)]);
  double slack = 2 * snap_distance(vec_max_norm(centre) + c->unit) / c->unit;
  double farthest = c->shortest_chord * lesser(c->shortest_exit, 1) / 16 * c->unit;
  const uint32_t *first = c->triangles.items, *end = first + c->triangles.count;
  for (const uint32_t *e = first; e < end; e++) {
    if (!(vec_gap(centres[*e / 4], centre) <= farthest)) return;
    for (uint32_t k = 0; k < 3; k++) {
      Vec other = way_in_units(c, centre, t->points[edge_origin(t, *e + k)]);
      if (!(fabs(vec_dot(other, other) - vec_dot(radius, radius)) <= slack)) return;
    }
  }
  for (const uint32_t *e = first; e < end; e++) centres[*e / 4] = centre;
}

/* Whether a neighbour's centre is a short step away, but too far to be the same anyway. */
INLINE bool starts_cluster(const Triangles *t, const Vec *centres, uint32_t first) {
  double radius = radius_of_triangle(t, centres, first);
  double near = same_centre_distance(centres[first / 4], radius);
  bool starts = false;
  for (uint32_t e = first; e < first + 3; e++) {
    double step = vec_gap(centres[t->edges[e].link / 4], centres[first / 4]);
    starts |= (step > near) & (step <= CLUSTER_STEP * radius);
  }
  return starts;
}

static void merge_clusters(const Triangulation *whole, Vec *centres) {
  const Triangles t = whole->triangles;
  Cluster cluster;
  list_open(&cluster.triangles, whole->memory.scratch, sizeof(uint32_t));
  for (uint32_t e = 0; e < 4 * whole->count; e += 4) {
    if (t.edges[spare_slot(e)].link || LIKELY(!starts_cluster(&t, centres, e))) continue;
    mark_triangle(&t, e, IS_GATHERED);
    gather_cluster(&cluster, &t, centres, e);
    merge_cluster(&cluster, &t, centres);
  }
  list_close(&cluster.triangles);
}

/* Gives a triangle's centre to all the triangles that it can reach by way of centres near it. */
static void spread_centre(const Triangles *t, Vec *centres, uint32_t first, List *stack) {
  Vec centre = centres[first / 4];
  double near = same_centre_distance(centre, radius_of_triangle(t, centres, first));
  for (;; first = ((uint32_t *)stack->items)[--stack->count]) {
    for (uint32_t e = first; e < first + 3; e++) {
      uint32_t beyond = first_edge(t->edges[e].link);
      if (LIKELY(vec_gap(centres[beyond / 4], centre) > near)) continue;
      if (!mark_triangle(t, beyond, IS_SETTLED)) continue;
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
    t.edges[spare_slot(e)].link = is_wanted ? 0 : IS_GATHERED | IS_SETTLED;
  }
  merge_clusters(whole, centres);
  List stack;
  list_open(&stack, whole->memory.scratch, sizeof(uint32_t));
  for (uint32_t e = 0; e < 4 * whole->count; e += 4)
    if (mark_triangle(&t, e, IS_SETTLED)) spread_centre(&t, centres, e, &stack);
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
