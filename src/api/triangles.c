/* Cutting a solid into triangles, convex polygons or Voronoi cells, and joining points by
 * triangles. */
#include "../polygon/boolean/overlay.h"
#include "../polygon/triangulate/convex_cells.h"
#include "../polygon/triangulate/subdivision.h"
#include "../polygon/triangulate/triangulation.h"
#include "../polygon/triangulate/voronoi.h"
#include "../primitive/ring.h"
#include "outlines.h"

static Status give_triangles(Call *call, const Triangulation *t, geom2d_Vecs *vertices,
                             geom2d_Triangles *triangles) {
  if (t->inside == 0) {
    vertices->count = triangles->count = 0;
    return GEOM2D_NO;
  }
  void *vertex_room = ROOM_IN(call, vertices, t->point_count);
  REFILL(call, triangles, t->inside);
  settle_vecs(call, vertices, vertex_room, t->triangles.points, t->point_count);
  const Triangles all = t->triangles;
  geom2d_Triangle *next = triangles->at, *end = next + triangles->count;
  for (uint32_t e = 0; next < end; e += 4) {
    ASSERT(e < 4 * t->count);
    *next = (geom2d_Triangle){
        {edge_origin(&all, e), edge_origin(&all, e + 1), edge_origin(&all, e + 2)}};
    next += edge_is_inside(&all, e);
  }
  return GEOM2D_YES;
}

static Status give_solid_triangles(Call *call, const Shape *solid, geom2d_Vecs *vertices,
                                   geom2d_Triangles *triangles) {
  Triangulation t;
  triangulation_open(&t, call_scratch(call));
  REQUIRE(call->context, triangulate_solid(&t, solid), 1, TOO_MANY_IN_RESULT);
  return give_triangles(call, &t, vertices, triangles);
}

Status geom2d_triangulate(Context *c, const Shape *solid, geom2d_Vecs *vertices,
                          geom2d_Triangles *triangles) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 2, vertices) &&
                        is_given(c, 3, triangles));
  TRY(require_drawable_solid(c, solid, 1));
  BEGIN_CALL(call, c);
  return call_end(&call, give_solid_triangles(&call, solid, vertices, triangles));
}

Status geom2d_delaunay(Context *c, const Vec *points, size_t count, geom2d_Vecs *vertices,
                       geom2d_Triangles *triangles) {
  CHECK_POINTERS(c, is_given_array(c, 1, points, count) && is_given(c, 3, vertices) &&
                        is_given(c, 4, triangles));
  TRY(require_points(c, points, count, 1));
  BEGIN_CALL(call, c);
  Triangulation t;
  triangulation_open(&t, call_scratch(&call));
  triangulate_points(&t, points, (uint32_t)count);
  return call_end(&call, give_triangles(&call, &t, vertices, triangles));
}

static Status give_pieces(Call *call, const Shape *solid, PieceLimits limits,
                          geom2d_Shapes *pieces) {
  Rings rings;
  rings_open(&rings, call_scratch(call));
  REQUIRE(call->context, solid_decompose(&rings, solid, limits), 1, TOO_MANY_IN_RESULT);
  return give_polygons(call, &rings, NULL, rings_count(&rings), pieces);
}

Status geom2d_decompose(Context *c, const Shape *solid, const geom2d_DecomposeOptions *options,
                        geom2d_Shapes *pieces) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 3, pieces));
  TRY(require_drawable_solid(c, solid, 1));
  PieceLimits limits = {MAX_COUNT, options ? options->min_width : 0};
  if (options && options->max_vertices) limits.most_corners = options->max_vertices;
  REQUIRE(c, limits.most_corners >= 3, 2,
          "option 'max_vertices': a whole number of at least 3 expected");
  REQUIRE(c, limits.least_width >= 0 && is_finite(limits.least_width), 2,
          "option 'min_width': must be finite and not negative");
  BEGIN_CALL(call, c);
  return call_end(&call, give_pieces(&call, solid, limits, pieces));
}

/* Fills `rings` with those of each point's cell, and `ends` with where each cell's end. Its own
 * rings are in scratch memory, to spare the stack. */
static Status find_cells(Context *c, Rings *rings, List *ends, const Vec *points, uint32_t count,
                         const Shape *solid) {
  Rings *area = scratch_take(ends->scratch, 2, sizeof *area), *whole = area + 1;
  rings_open(area, ends->scratch);
  rings_open(whole, ends->scratch);
  REQUIRE(c, solid_resolve(area, solid), 3, TOO_MANY_IN_RESULT);
  if (rings_count(area) == 0) {
    while (ends->count < count) LIST_PUSH(ends, uint32_t, 0);
    return GEOM2D_OK;
  }
  Box box = vertices_bounds(area->vertices.items, (uint32_t)area->vertices.count);
  if (!voronoi_cells(whole, points, count, box)) { /* the larger of the two is to blame */
    bool is_area = box_magnitude(box) > box_magnitude(vertices_bounds(points, count));
    return refuse_flaw(c, is_area ? 3 : 1, TOO_LARGE);
  }
  REQUIRE(c, subdivision_clip(rings, ends, whole, area), 3, TOO_MANY_IN_RESULT);
  rings_close(whole);
  rings_close(area);
  return GEOM2D_OK;
}

static Status give_cells(Call *call, const Vec *points, uint32_t count, const Shape *area,
                         geom2d_Shapes *cells) {
  Rings rings;
  List all;
  rings_open(&rings, call_scratch(call));
  list_open_array(&all, call_scratch(call), sizeof(uint32_t), 2 * (size_t)count);
  TRY(find_cells(call->context, &rings, &all, points, count, area));
  ASSERT(all.count == count);
  uint32_t *ends = all.items, *filled = ends + count, polygons = 0;
  for (size_t i = 0; i < all.count; i++)
    if (ends[i] > (i ? ends[i - 1] : 0)) filled[polygons++] = ends[i];
  void *room = ROOM_IN(call, cells, count);
  geom2d_Shapes made = {.memory = {room, count * sizeof(Shape), false}};
  give_polygons(call, &rings, filled, polygons, &made);
  SETTLE(call, cells, room, count);
  for (size_t i = all.count; i-- > 0;) /* each polygon moves up to its point's place */
    cells->at[i] =
        ends[i] > (i ? ends[i - 1] : 0) ? cells->at[--polygons] : shape_of_point(points[i]);
  return GEOM2D_OK;
}

Status geom2d_voronoi(Context *c, const Vec *points, size_t count, const Shape *area,
                      geom2d_Shapes *cells) {
  CHECK_POINTERS(c, is_given_array(c, 1, points, count) && is_given_shape(c, 3, area) &&
                        is_given(c, 4, cells));
  TRY(require_points(c, points, count, 1));
  TRY(require_drawable_solid(c, area, 3));
  BEGIN_CALL(call, c);
  return call_end(&call, give_cells(&call, points, (uint32_t)count, area, cells));
}
