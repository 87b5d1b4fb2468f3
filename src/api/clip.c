/* Cutting a line by a solid. */
#include "../polygon/line_clip.h"
#include "outlines.h"

static Status give_clipped(Call *call, const Shape *line, const Shape *solid, geom2d_Shapes *inside,
                           geom2d_Shapes *outside) {
  Rings chains;
  rings_open(&chains, call_scratch(call));
  bool starts_inside = line_clip(&chains, line, solid);
  REQUIRE(call->context, chains.vertices.count <= MAX_COUNT, 1, TOO_MANY_IN_RESULT);
  deal_polylines(call, &chains, starts_inside ? inside : outside, starts_inside ? outside : inside);
  return GEOM2D_OK;
}

Status geom2d_clip(Context *c, const Shape *line, const Shape *solid, geom2d_Shapes *inside,
                   geom2d_Shapes *outside) {
  CHECK_POINTERS(c, is_given_shape(c, 1, line) && is_given_shape(c, 2, solid) &&
                        is_given(c, 3, inside) && is_given(c, 4, outside));
  REQUIRE(c, !shape_is_solid(line) || !shape_is_solid(solid), 1,
          "segment or polyline expected, got a solid: to clip one solid by another, use "
          "intersection");
  REQUIRE_KIND(c, line->kind == GEOM2D_SEGMENT || line->kind == GEOM2D_POLYLINE, 1,
               "segment or polyline", line);
  TRY(require_solid(c, solid, 2));
  REQUIRE(c, inside != outside, 4, "must be another list than the first");
  BEGIN_CALL(call, c);
  return call_end(&call, give_clipped(&call, line, solid, inside, outside));
}
