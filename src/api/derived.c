#include "derived.h"

#include "../polygon/convex_hull.h"
#include "../polygon/simplify.h"
#include "../polygon/tiles.h"
#include "../shape/chords.h"

#define TOO_MANY_IN_RESULT "result has " TOO_MANY_VERTICES

/* A round shape can reach beyond the largest double, and then so would its chords. */
static Status require_finite_bounds(Call *call, const Shape *s) {
  return outcome_of(call, 1, is_finite(box_magnitude(shape_bounds(s))) ? VALID : TOO_LARGE);
}

INTERNAL Status api_offset(Call *call, const Shape *s, double distance,
                           const OffsetOptions *options, Rings *rings) {
  TRY(require_bounded(call, s, 1));
  REQUIRE_NUMBER(call, distance, 2);
  REQUIRE(call, options->limit >= 1, 3, "limit must be at least 1");
  REQUIRE(call, !options->has_tolerance || options->tolerance > 0, 3, "tolerance must be positive");
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  Offset offset = {distance, options->join, options->limit,
                   options->has_tolerance ? options->tolerance : 0, false};
  OffsetOutcome outcome = shape_offset(rings, s, offset);
  if (outcome == OFFSET_OUT_OF_RANGE) return refuse_flaw(call, 2, TOO_LARGE);
  REQUIRE(call, outcome == OFFSET_MADE || !options->has_tolerance, 3,
          "this tolerance would need " TOO_MANY_VERTICES);
  REQUIRE(call, outcome == OFFSET_MADE, 1, TOO_MANY_IN_RESULT);
  return outcome_of_rings(call, 1, rings);
}

INTERNAL Status api_simplify(Call *call, const Shape *s, double tolerance, Rings *rings) {
  REQUIRE(call, can_be_simplified(s), 1, WRONG_KIND("polyline or solid"));
  REQUIRE_LENGTH(call, tolerance, 2, "tolerance");
  TRY(require_finite_bounds(call, s));
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  REQUIRE(call, shape_simplify(rings, s, tolerance), 1, TOO_MANY_IN_RESULT);
  return outcome_of_rings(call, 1, rings);
}

static Status give_hull(Call *call, const Vec *points, size_t count, Rings *rings) {
  rings_open(rings, call_scratch(call));
  if (count > 0) convex_hull(&rings->vertices, points, count);
  if (rings->vertices.count < 3) return API_NO;
  rings_end_ring(rings);
  rings->validity = VALID_AND_APART;
  return outcome_of_rings(call, 1, rings);
}

INTERNAL Status api_hull_of_points(Call *call, const Vec *points, uint32_t count, Rings *rings) {
  for (uint32_t i = 0; i < count; i++) REQUIRE_XY(call, points[i].x, points[i].y, 1);
  CATCH_OUT_OF_MEMORY(call);
  return give_hull(call, points, count, rings);
}

INTERNAL Status api_hull(Call *call, const Shape *s, Rings *rings) {
  TRY(require_bounded(call, s, 1));
  TRY(require_finite_bounds(call, s));
  CATCH_OUT_OF_MEMORY(call);
  Rings outline;
  rings_open(&outline, call_scratch(call));
  rings_add_shape(&outline, s);
  return give_hull(call, outline.vertices.items, outline.vertices.count, rings);
}

INTERNAL Status api_tiles(Call *call, const bool *solid, uint32_t count, double columns,
                          double width, double height, Rings *rings) {
  REQUIRE(call, columns >= 1 && columns <= MAX_COUNT && columns == floor(columns), 2,
          "columns must be a whole number from 1 to 2^26");
  REQUIRE(call, count % (uint32_t)columns == 0, 1, "the cells do not fill a whole number of rows");
  REQUIRE_NUMBER(call, width, 3);
  REQUIRE_NUMBER(call, height, 4);
  REQUIRE(call, width > 0, 3, "width must be positive");
  REQUIRE(call, height > 0, 4, "height must be positive");
  TileGrid grid = {solid, (uint32_t)columns, count / (uint32_t)columns, {width, height}};
  CATCH_OUT_OF_MEMORY(call);
  rings_open(rings, call_scratch(call));
  REQUIRE(call, count == 0 || tiles_outline(rings, &grid), 1, TOO_MANY_IN_RESULT);
  return outcome_of_rings(call, is_finite(columns * width) ? 4 : 3, rings);
}
