#include "shapes.h"

#include "../shape/equality.h"
#include "../shape/simplicity.h"
#include "../shape/size.h"

/* Finds which number of a shape is at fault, and says why. */
OUT_OF_LINE Status refuse_numbers(Call *call, const Shape *s) {
  int count = traits[s->kind].numbers;
  for (int i = 0; i < count; i++) REQUIRE_NUMBER(call, s->numbers[i], i + 1);
  if (traits[s->kind].has_radius) REQUIRE_LENGTH(call, shape_radius(s), count, "radius");
  if (shape_core(s) != CORE_BOX) return refuse_flaw(call, 3, shape_flaw(s));
  REQUIRE_LENGTH(call, s->rect.size.x, 3, "width");
  REQUIRE_LENGTH(call, s->rect.size.y, 4, "height");
  return refuse_flaw(call, is_finite(rect_box(s).max.x) ? 4 : 3, TOO_LARGE);
}

INTERNAL Status api_set(Call *call, Shape *s, double a, double b, double c, double d, double e) {
  ASSERT(!kind_has_outline(s->kind));
  Shape changed = {.kind = s->kind, .numbers = {a, b, c, d, e}};
  if (!LIKELY(shape_flaw(&changed) == VALID)) return refuse_numbers(call, &changed);
  /* shape_copy would read two of them at once, and so wait for them to be written. */
  for (int i = 0; i < traits[s->kind].numbers; i++) s->numbers[i] = changed.numbers[i];
  return API_YES;
}

INTERNAL Status api_set_field(Call *call, Shape *s, int field, double x) {
  ASSERT(field < traits[s->kind].numbers);
  Shape changed = {0};
  shape_copy(&changed, s);
  changed.numbers[field] = x;
  return LIKELY(shape_replace(s, &changed) == VALID) ? API_YES : refuse_numbers(call, &changed);
}

INTERNAL Status api_translate(Call *call, Shape *s, double dx, double dy) {
  REQUIRE_XY(call, dx, dy, 2);
  return outcome_of(call, 2, shape_translate(s, vec(dx, dy)));
}

INTERNAL Status api_rotate(Call *call, Shape *s, double angle, double cx, double cy) {
  REQUIRE(call, shape_core(s) != CORE_BOX, 1, "a rect cannot rotate: use a polygon");
  REQUIRE_NUMBER(call, angle, 2);
  REQUIRE_XY(call, cx, cy, 3);
  return outcome_of(call, 2, shape_rotate(s, angle, vec(cx, cy)));
}

INTERNAL Status api_scale(Call *call, Shape *s, double factor, double cx, double cy) {
  REQUIRE_NUMBER(call, factor, 2);
  REQUIRE(call, factor > 0, 2, "factor must be positive");
  REQUIRE_XY(call, cx, cy, 3);
  return outcome_of(call, 2, shape_scale(s, factor, vec(cx, cy)));
}

INTERNAL Status api_equals(const Shape *a, const Shape *b) {
  return shapes_equal(a, b) ? API_YES : API_NO;
}

INTERNAL Status api_bounds(Call *call, const Shape *s) {
  Box bounds = shape_bounds(s);
  give_vec(call, 0, bounds.min);
  return give_vec(call, 2, bounds.max);
}

INTERNAL Status api_at(Call *call, const Shape *s, double t) {
  REQUIRE(call, shape_core(s) == CORE_PIECE && !shape_is_solid(s), 1,
          WRONG_KIND("segment, ray or line"));
  REQUIRE_NUMBER(call, t, 2);
  Piece p = single_piece(s);
  return give_vec(call, 0, t == 1 && p.ends != ONE_END ? p.b : piece_at(p, scaled(t), scaled(1)));
}

/* A point's length is that of the vector. */
INTERNAL Status api_length(Call *call, const Shape *s) {
  TRY(require_bounded(call, s, 1));
  return give_number(call, 0,
                     s->kind == GEOM2D_POINT ? unscaled(span_length(span_of(s->points[0])))
                                             : shape_length(s));
}

INTERNAL Status api_area(Call *call, const Shape *s) {
  TRY(require_solid(call, s, 1));
  CATCH_OUT_OF_MEMORY(call);
  return give_number(call, 0, shape_area(s, call_scratch(call)));
}

INTERNAL Status api_centroid(Call *call, const Shape *s) {
  TRY(require_solid(call, s, 1));
  CATCH_OUT_OF_MEMORY(call);
  return give_vec(call, 0, shape_centroid(s, call_scratch(call)));
}

INTERNAL Status api_is_convex(Call *call, const Shape *s) {
  REQUIRE(call, s->kind == GEOM2D_POLYGON, 1, WRONG_KIND("polygon"));
  int winding;
  return outline_is_convex(s->outline, 0, &winding) ? API_YES : API_NO;
}

INTERNAL Status api_is_simple(Call *call, const Shape *s) {
  REQUIRE(call, s->kind == GEOM2D_POLYGON, 1, WRONG_KIND("polygon"));
  CATCH_OUT_OF_MEMORY(call);
  return polygon_is_simple(s) ? API_YES : API_NO;
}
