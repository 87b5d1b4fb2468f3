#include "triangles.h"

#include "../polygon/triangulate/convex_cells.h"
#include "outlines.h"

INTERNAL Status require_drawable_solid(Call *call, const Shape *s, int culprit) {
  TRY(require_solid(call, s, culprit));
  return outcome_of(
      call, culprit,
      is_finite(box_magnitude(shape_bounds(s)) + shape_radius(s) * 0x1p-40) ? VALID : TOO_LARGE);
}

INTERNAL Status api_triangulate(Call *call, const Shape *solid, Triangulation *triangulation) {
  TRY(require_drawable_solid(call, solid, 1));
  CATCH_OUT_OF_MEMORY(call);
  triangulation_open(triangulation, call_scratch(call));
  REQUIRE(call, triangulate_solid(triangulation, solid), 1, "result has " TOO_MANY_VERTICES);
  return triangulation->inside ? API_YES : API_NO;
}

INTERNAL Status api_decompose(Call *call, const Shape *solid, Rings *pieces) {
  TRY(require_drawable_solid(call, solid, 1));
  CATCH_OUT_OF_MEMORY(call);
  rings_open(pieces, call_scratch(call));
  REQUIRE(call, solid_decompose(pieces, solid), 1, "result has " TOO_MANY_VERTICES);
  return rings_count(pieces) ? API_YES : API_NO;
}
