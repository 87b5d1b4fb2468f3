/* The boolean operations on solids, and the parts of a polygon. */
#include "../polygon/boolean/overlay.h"
#include "outlines.h"

static Status give_overlay(Call *call, bool fits, const Rings *rings, Shape *made) {
  REQUIRE(call->context, fits, 1, TOO_MANY_IN_RESULT);
  return give_polygon(call, rings, made);
}

static Status combine(Context *c, const Shape *a, const Shape *b, Operation operation,
                      Shape *made) {
  CHECK_POINTERS(c, is_given_shape(c, 1, a) && is_given_shape(c, 2, b) && is_given(c, 3, made));
  TRY(require_drawable_solid(c, a, 1));
  TRY(require_drawable_solid(c, b, 2));
  BEGIN_CALL(call, c);
  Rings rings;
  rings_open(&rings, call_scratch(&call));
  bool fits = solids_combine(&rings, a, b, operation);
  return call_end(&call, give_overlay(&call, fits, &rings, made));
}

Status geom2d_union(Context *c, const Shape *a, const Shape *b, Shape *made) {
  return combine(c, a, b, UNION, made);
}

Status geom2d_intersection(Context *c, const Shape *a, const Shape *b, Shape *made) {
  return combine(c, a, b, INTERSECTION, made);
}

Status geom2d_difference(Context *c, const Shape *a, const Shape *b, Shape *made) {
  return combine(c, a, b, DIFFERENCE, made);
}

Status geom2d_xor(Context *c, const Shape *a, const Shape *b, Shape *made) {
  return combine(c, a, b, SYMMETRIC_DIFFERENCE, made);
}

Status geom2d_union_all(Context *c, const Shape *solids, size_t count, Shape *made) {
  CHECK_POINTERS(c, is_given_array(c, 1, solids, count) && is_given(c, 3, made));
  REQUIRE(c, count <= MAX_COUNT, 1, TOO_MANY_SHAPES);
  for (size_t i = 0; i < count; i++)
    if (!is_given_shape(c, 1, &solids[i]) || require_drawable_solid(c, &solids[i], 1) != GEOM2D_OK)
      return blame_element(c, i, GEOM2D_INVALID);
  BEGIN_CALL(call, c);
  Rings rings;
  rings_open(&rings, call_scratch(&call));
  bool fits = solids_unite(&rings, solids, count);
  return call_end(&call, give_overlay(&call, fits, &rings, made));
}

static Status give_parts(Call *call, const Shape *solid, geom2d_Shapes *parts) {
  Rings valid, grouped;
  List ends;
  rings_open(&valid, call_scratch(call));
  rings_open(&grouped, call_scratch(call));
  list_open(&ends, call_scratch(call), sizeof(uint32_t));
  REQUIRE(call->context, solid_resolve(&valid, solid), 1, TOO_MANY_IN_RESULT);
  rings_group_parts(&grouped, &ends, &valid);
  rings_close(&valid);
  return give_polygons(call, &grouped, ends.items, ends.count, parts);
}

Status geom2d_parts(Context *c, const Shape *solid, geom2d_Shapes *parts) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 2, parts));
  TRY(require_drawable_solid(c, solid, 1));
  BEGIN_CALL(call, c);
  return call_end(&call, give_parts(&call, solid, parts));
}
