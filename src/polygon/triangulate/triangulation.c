#include "triangulation.h"

#include "../../shape/solid_view.h"
#include "../boolean/overlay.h"
#include "delaunay.h"
#include "gift_wrapping.h"
#include "location.h"
#include "polygon_fill.h"
#include "segment_insertion.h"
#include "vertex_insertion.h"

/* The writable arrays of a triangulation that is being made. Each has an entry for every point. */
typedef struct {
  Vec *points;
  uint32_t *targets, *vertex_of;
} PointArrays;

static PointArrays triangulation_lay_out(Triangulation *t, const Vec *given, uint32_t count,
                                         size_t triangles) {
  size_t points = (size_t)count + 1 /* for the ghost */, edges = 4 * triangles;
  PointArrays a;
  a.points = list_reserve(&t->memory, points * (sizeof(Vec) + 2 * sizeof(uint32_t)) +
                                          edges * sizeof(DirectedEdge));
  t->triangles = (Triangles){a.points, (DirectedEdge *)(a.points + points)};
  t->point_count = count;
  memcpy(a.points, given, count * sizeof(Vec));
  a.points[count] = ghost_point();
  a.targets = (uint32_t *)(t->triangles.edges + edges);
  a.vertex_of = a.targets + points;
  return a;
}

static bool triangulate_simple_ring(Triangulation *t, RingsView ring, int way) {
  uint32_t count = view_vertices(ring);
  PointArrays a = triangulation_lay_out(t, ring.vertices, count, count);
  uint32_t *vertices = a.vertex_of, *triangles = a.targets;
  for (uint32_t i = 0; i < count; i++) {
    vertices[i] = way > 0 ? i : count - 1 - i;
    triangles[i] = 4 * i;
    t->triangles.edges[spare_slot(4 * i)].origin = 1;
  }
  t->count = t->inside = count - 2;
  FillPolygon polygon = {vertices, triangles, count};
  return wrap_ring(&t->triangles, polygon, t->memory.scratch) ||
         fill_ring(&t->triangles, polygon, t->memory.scratch);
}

/* Marks each triangle's spare slot with 1 if it is inside, and with 0 if not. The flood starts from
 * the ghost, and changes sides at each border. */
static void flood_inside(Triangulation *t) {
  List memory;
  DirectedEdge *edges = t->triangles.edges;
  uint32_t *queue = list_open_array(&memory, t->memory.scratch, sizeof(uint32_t), t->count + 1);
  uint32_t ghost = t->point_count, start = 0, queued = 1, inside = 0;
  for (uint32_t i = 0; i < t->count; i++) edges[spare_slot(4 * i)].origin = NONE;
  while (edges[start].origin != ghost) start++;
  queue[0] = spare_slot(start);
  edges[queue[0]].origin = 0;
  for (uint32_t next = 0; next < queued; next++) {
    uint32_t mark = edges[queue[next]].origin;
    inside += mark;
    for (uint32_t e = first_edge(queue[next]); e < queue[next]; e++) {
      uint32_t beyond = spare_slot(edges[e].link & ~EDGE_FLAGS);
      queue[queued] = beyond;
      queued += edges[beyond].origin == NONE;
      edges[beyond].origin = mark ^ ((edges[e].link & BORDER) != 0);
    }
  }
  t->inside = inside;
  list_close(&memory);
}

static bool triangulate_joined(Triangulation *t, PointArrays a) {
  Scratch *scratch = t->memory.scratch;
  Segments segments = {a.targets, a.vertex_of, t->point_count + 1};
  a.targets[t->point_count] = NONE;
  t->inside = 0;
  t->count =
      delaunay_triangulate(t->triangles.edges, a.points, t->point_count, a.vertex_of, scratch);
  if (t->count == 0) return true;
  if (!constrain_segments(&t->triangles, t->count, segments, scratch)) return false;
  flood_inside(t);
  return true;
}

static bool doubles_back(const Vec *ring, uint32_t size) {
  Vec a = ring[size - 2], b = ring[size - 1];
  for (uint32_t i = 0; i < size; a = b, b = ring[i++])
    if (!LIKELY(turn_sign(a, b, b, ring[i])) && !keeps_heading(a, b, ring[i])) return true;
  return false;
}

static bool have_a_spike(RingsView rings) {
  for (uint32_t i = 0; rings.validity == MAYBE_INVALID && i < rings.count; i++)
    if (view_size(rings, i) >= 3 && doubles_back(view_ring(rings, i), view_size(rings, i)))
      return true;
  return false;
}

INTERNAL bool triangulate_rings(Triangulation *t, RingsView rings) {
  Scratch *scratch = t->memory.scratch;
  uint32_t count = view_vertices(rings);
  t->count = t->inside = 0;
  if (count == 0) return true;
  bool crosses = false;
  int way = rings.count == 1 ? view_turn(rings, &crosses, scratch) : 0;
  if (way != 0 && triangulate_simple_ring(t, rings, way)) return true;
  if (crosses || (way == 0 && have_a_spike(rings))) return false; /* the rest would only fail */
  PointArrays a = triangulation_lay_out(t, rings.vertices, count, delaunay_room(count));
  for (uint32_t i = 0; i < count; i++) a.targets[i] = (i + 1) | EDGE_FLAGS;
  for (uint32_t ring = 0; ring < rings.count; ring++)
    a.targets[rings.ends[ring] - 1] = view_start(rings, ring) | EDGE_FLAGS;
  return triangulate_joined(t, a);
}

INTERNAL bool triangulate_edges(Triangulation *t, const Vec *points, const uint32_t *targets,
                                uint32_t count) {
  ASSERT(count > 0);
  PointArrays a = triangulation_lay_out(t, points, count, delaunay_room(count));
  for (uint32_t i = 0; i < count; i++) a.targets[i] = targets[i] | EDGE_FLAGS;
  t->vertex_of = a.vertex_of;
  return triangulate_joined(t, a);
}

INTERNAL void triangulate_points(Triangulation *t, const Vec *points, uint32_t count) {
  t->count = t->inside = 0;
  if (count < 3) return;
  PointArrays a = triangulation_lay_out(t, points, count, delaunay_room(count));
  t->vertex_of = a.vertex_of;
  t->count =
      delaunay_triangulate(t->triangles.edges, points, count, a.vertex_of, t->memory.scratch);
  uint32_t inside = 0;
  for (uint32_t e = 0, end = 4 * t->count; e < end; e += 4)
    inside += t->triangles.edges[spare_slot(e)].origin = !has_ghost(&t->triangles, e, count);
  t->inside = inside;
}

INTERNAL bool triangulate_cleaned(Triangulation *t, const Shape *solid) {
  Rings rings;
  rings_open(&rings, t->memory.scratch);
  bool succeeded = solid_resolve(&rings, solid) && triangulate_rings(t, rings_view(&rings));
  rings_close(&rings);
  return succeeded;
}

INTERNAL bool triangulate_solid(Triangulation *t, const Shape *solid) {
  Rings rings;
  rings_open(&rings, t->memory.scratch);
  bool succeeded = triangulate_rings(t, solid_view(solid, &rings));
  rings_close(&rings);
  return succeeded || triangulate_cleaned(t, solid);
}
