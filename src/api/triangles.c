/* Cutting a solid into triangles, or into convex polygons. */
#include "../polygon/triangulate/convex_cells.h"
#include "../polygon/triangulate/triangulation.h"
#include "outlines.h"

static Status give_triangles(Call *call, const Shape *solid, geom2d_Vecs *vertices,
                             geom2d_Triangles *triangles) {
  Triangulation t;
  triangulation_open(&t, call_scratch(call));
  REQUIRE(call->context, triangulate_solid(&t, solid), 1, TOO_MANY_IN_RESULT);
  if (t.inside == 0) {
    vertices->count = triangles->count = 0;
    return GEOM2D_NO;
  }
  void *vertex_room = ROOM_IN(call, vertices, t.point_count);
  REFILL(call, triangles, t.inside);
  settle_vecs(call, vertices, vertex_room, t.triangles.points, t.point_count);
  const Triangles *all = &t.triangles;
  geom2d_Triangle *next = triangles->at;
  for (uint32_t e = 0; e < 4 * t.count; e += 4)
    if (edge_is_inside(all, e))
      *next++ = (geom2d_Triangle){
          {edge_origin(all, e), edge_origin(all, e + 1), edge_origin(all, e + 2)}};
  ASSERT(next == triangles->at + triangles->count);
  return GEOM2D_YES;
}

Status geom2d_triangulate(Context *c, const Shape *solid, geom2d_Vecs *vertices,
                          geom2d_Triangles *triangles) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 2, vertices) &&
                        is_given(c, 3, triangles));
  TRY(require_drawable_solid(c, solid, 1));
  BEGIN_CALL(call, c);
  return call_end(&call, give_triangles(&call, solid, vertices, triangles));
}

static Status give_pieces(Call *call, const Shape *solid, geom2d_Shapes *pieces) {
  Rings rings;
  rings_open(&rings, call_scratch(call));
  REQUIRE(call->context, solid_decompose(&rings, solid), 1, TOO_MANY_IN_RESULT);
  return give_polygons(call, &rings, NULL, rings_count(&rings), pieces);
}

Status geom2d_decompose(Context *c, const Shape *solid, geom2d_Shapes *pieces) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 2, pieces));
  TRY(require_drawable_solid(c, solid, 1));
  BEGIN_CALL(call, c);
  return call_end(&call, give_pieces(&call, solid, pieces));
}
