#include "context.h"

#include "../base/arithmetic.h"
#include "../shape/convex.h"

#include <stdio.h>

void *geom2d_system_allocate(void *data, void *block, size_t old_bytes, size_t bytes) {
  (void)data;
  (void)old_bytes;
  free(block);
  return bytes ? malloc(bytes) : NULL;
}

Status geom2d_context(Context *c, geom2d_Allocate allocate, void *data) {
  if (!c) return GEOM2D_INVALID;
  *c = (Context){.allocator = {NULL, NULL}};
  REQUIRE(c, allocate, 1, "must not be NULL");
  const char *fault = arithmetic_fault();
  REQUIRE(c, !fault, 0, fault);
  c->allocator = (geom2d_Allocator){allocate, data};
  return GEOM2D_OK;
}

INTERNAL Status fail(Context *c, Status status, int argument, const char *cause) {
  (void)snprintf(c->message, sizeof c->message, "%s", cause);
  c->argument = argument;
  c->element = 0;
  return status;
}

INTERNAL void blame_kind(Context *c, int argument, const char *expected, const Shape *s) {
  refuse(c, argument, "");
  (void)snprintf(c->message, sizeof c->message, "%s expected, got %s", expected,
                 kind_name(s->kind));
}

INTERNAL Status refuse_flaw(Context *c, int argument, Flaw flaw) {
  ASSERT(flaw != VALID);
  return refuse(c, argument,
                flaw == TOO_LARGE       ? "result is too large for a double"
                : flaw == NEGATIVE_SIZE ? "size must not be negative"
                                        : "a ray or line needs a direction");
}

/* Every call from C pays for this. The cases are alike, but each compiles for its own kind. */
FLATTENED bool has_no_flaw(const Shape *s) {
  /* NOLINTBEGIN(bugprone-branch-clone) */
  switch (s->kind) {
  case GEOM2D_POINT: return shape_flaw(s) == VALID;
  case GEOM2D_SEGMENT: return shape_flaw(s) == VALID;
  case GEOM2D_CIRCLE: return shape_flaw(s) == VALID;
  case GEOM2D_RECT: return shape_flaw(s) == VALID;
  case GEOM2D_POLYLINE:
  case GEOM2D_POLYGON: return s->outline && s->outline->closed == shape_is_filled(s);
  default: return (unsigned)s->kind < KIND_COUNT && shape_flaw(s) == VALID;
  }
  /* NOLINTEND(bugprone-branch-clone) */
}

INTERNAL bool shape_is_well_formed(const Shape *s) { return has_no_flaw(s); }

/* Says why a shape's numbers are malformed, and gives the index of the one at fault. */
static Status refuse_numbers(Context *c, int argument, const Shape *s, int *index) {
  int count = traits[s->kind].numbers;
  for (*index = 0; *index < count; ++*index) REQUIRE_NUMBER(c, s->numbers[*index], argument);
  *index = count - 1;
  REQUIRE_LENGTH(c, shape_radius(s), argument, "radius");
  *index = 2;
  if (shape_core(s) != CORE_BOX) return refuse_flaw(c, argument, shape_flaw(s));
  REQUIRE_LENGTH(c, s->rect.size.x, argument, "width");
  *index = 3;
  REQUIRE_LENGTH(c, s->rect.size.y, argument, "height");
  *index = is_finite(rect_box(s).max.x) ? 3 : 2;
  return refuse_flaw(c, argument, TOO_LARGE);
}

INTERNAL Status refuse_shape(Context *c, int argument, const Shape *s) {
  if (!is_given(c, argument, s)) return GEOM2D_INVALID;
  REQUIRE(c, (unsigned)s->kind < KIND_COUNT, argument, "shape expected, got an unknown kind");
  REQUIRE(c, !kind_has_outline(s->kind), argument,
          "this polyline or polygon was not made by geom2d");
  int index;
  Status refusal = refuse_numbers(c, argument, s, &index);
  return blame_element(c, (size_t)index, refusal);
}

INTERNAL Status require_points(Context *c, const Vec *points, size_t count, int argument) {
  REQUIRE(c, count <= MAX_COUNT, argument, TOO_MANY_VERTICES);
  for (size_t i = 0; i < count; i++)
    if (!vec_is_finite(points[i])) return blame_element(c, i, refuse(c, argument, NOT_FINITE));
  return GEOM2D_OK;
}

INTERNAL Status require_bounded(Context *c, const Shape *s, int argument) {
  REQUIRE_KIND(c, shape_is_bounded(s), argument, "bounded shape", s);
  return GEOM2D_OK;
}

INTERNAL Status require_solid(Context *c, const Shape *s, int argument) {
  REQUIRE_KIND(c, shape_is_solid(s), argument, "circle, capsule, rect or polygon", s);
  return GEOM2D_OK;
}

INTERNAL Status require_drawable_solid(Context *c, const Shape *s, int argument) {
  if (s->kind == GEOM2D_POLYGON || s->kind == GEOM2D_RECT) return GEOM2D_OK; /* no arc sticks out */
  TRY(require_solid(c, s, argument));
  const double overshoot = 0x1p-40; /* far more than rounding takes a chord's end past its arc */
  double reach = box_magnitude(shape_bounds(s)) + shape_radius(s) * overshoot;
  return outcome_of(c, argument, is_finite(reach) ? VALID : TOO_LARGE);
}

INTERNAL const char *why_no_mover(const Shape *s) {
  if (shape_is_solid(s))
    return kind_has_outline(s->kind)
               ? "a mover must be convex and have area: split the polygon into convex parts, or "
                 "use a circle, capsule or rect"
               : "a mover must have area: use raycast for a point, or give it a size";
  return shape_is_disc(s) ? "a point cannot be a mover: use raycast"
                          : "a mover must have area: use a circle, capsule, rect or convex "
                            "polygon, or raycast for a point";
}
