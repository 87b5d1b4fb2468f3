/* The shapes that are plain values, and changing and measuring any one shape. */
#include "../shape/along.h"
#include "../shape/equality.h"
#include "../shape/simplicity.h"
#include "../shape/size.h"
#include "../shape/transform.h"
#include "outlines.h"

Shape geom2d_point(Vec p) { return (Shape){.kind = GEOM2D_POINT, .numbers = {p.x, p.y}}; }

static Shape shape_of_numbers(Kind kind, Vec a, Vec b, double last) {
  return (Shape){.kind = kind, .numbers = {a.x, a.y, b.x, b.y, last}};
}

Shape geom2d_segment(Vec a, Vec b) { return shape_of_numbers(GEOM2D_SEGMENT, a, b, 0); }
Shape geom2d_ray(Vec start, Vec direction) {
  return shape_of_numbers(GEOM2D_RAY, start, direction, 0);
}
Shape geom2d_line(Vec a, Vec b) { return shape_of_numbers(GEOM2D_LINE, a, b, 0); }
Shape geom2d_rect(Vec corner, Vec size) { return shape_of_numbers(GEOM2D_RECT, corner, size, 0); }

Shape geom2d_circle(Vec centre, double radius) {
  return shape_of_numbers(GEOM2D_CIRCLE, centre, vec(radius, 0), 0);
}

Shape geom2d_capsule(Vec a, Vec b, double radius) {
  return shape_of_numbers(GEOM2D_CAPSULE, a, b, radius);
}

const char *geom2d_type(const Shape *s) {
  return s && (unsigned)s->kind < KIND_COUNT ? kind_name(s->kind) : NULL;
}

/* The numbers of a shape that is to be overwritten may be anything. */
static bool is_given_target(Context *c, const Shape *s) {
  return (geom2d_type(s) && !kind_has_outline(s->kind)) || is_given_shape(c, 1, s);
}

/* This is where a script's numbers are checked, so nothing vouches for `other`. */
INLINE_EXPORT Status geom2d_set(Context *c, Shape *s, const Shape *other) {
  CHECK_POINTERS(c, is_given_target(c, s));
  if (!is_given_shape(c, 2, other)) return GEOM2D_INVALID;
  Kind kind = other->kind;
  if (!LIKELY(!kind_has_outline(s->kind) && !kind_has_outline(kind)))
    return set_with_outline(c, s, other);
  s->kind = kind;
  /* shape_copy would read two of them at once, and so wait for them to be written. */
  for (int i = 0; i < traits[kind].numbers; i++) s->numbers[i] = other->numbers[i];
  return GEOM2D_OK;
}

INLINE_EXPORT Status geom2d_translate(Context *c, Shape *s, Vec by) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s));
  TRY(require_changeable(c, s));
  REQUIRE_VEC(c, by, 2);
  return outcome_of(c, 2, shape_translate(s, by));
}

Status geom2d_rotate(Context *c, Shape *s, double angle, Vec centre) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s));
  TRY(require_changeable(c, s));
  REQUIRE(c, shape_core(s) != CORE_BOX, 1, "a rect cannot rotate: use geom2d.polygon(rect)");
  REQUIRE_NUMBER(c, angle, 2);
  REQUIRE_VEC(c, centre, 3);
  return outcome_of(c, 2, shape_rotate(s, angle, centre));
}

Status geom2d_scale(Context *c, Shape *s, double factor, Vec centre) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s));
  TRY(require_changeable(c, s));
  REQUIRE_NUMBER(c, factor, 2);
  REQUIRE(c, factor > 0, 2, "factor must be positive: to mirror, use transform(-1, 0, 0, 1, 0, 0)");
  REQUIRE_VEC(c, centre, 3);
  return outcome_of(c, 2, shape_scale(s, factor, centre));
}

static const char *why_not_kept(Kind kind) {
  return kind == GEOM2D_RECT     ? "a rect cannot rotate or shear: use geom2d.polygon(rect)"
         : kind == GEOM2D_CIRCLE ? "a circle cannot stretch or shear: use geom2d.polygon(circle)"
                                 : "a capsule cannot stretch or shear: use geom2d.polygon(capsule)";
}

Status geom2d_transform(Context *c, Shape *s, Matrix m, Vec by) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s));
  TRY(require_changeable(c, s));
  REQUIRE_VEC(c, vec(m.xx, m.xy), 2);
  REQUIRE_VEC(c, vec(m.yx, m.yy), 2);
  REQUIRE_VEC(c, by, 3);
  REQUIRE(c, matrix_keeps_kind(m, s), 1, why_not_kept(s->kind));
  return outcome_of(c, 2, shape_transform(s, m, by));
}

Status geom2d_unpack(Context *c, const Shape *s, double numbers[5], size_t *count) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 2, numbers) && is_given(c, 3, count));
  *count = (size_t)traits[s->kind].numbers;
  for (size_t i = 0; i < *count; i++) numbers[i] = tidy(s->numbers[i]);
  return GEOM2D_OK;
}

Status geom2d_equals(Context *c, const Shape *a, const Shape *b) {
  CHECK_POINTERS(c, is_given_shape(c, 1, a) && is_given_shape(c, 2, b));
  return answer(shapes_equal(a, b));
}

INLINE_EXPORT Status geom2d_bounds(Context *c, const Shape *s, Box *bounds) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 2, bounds));
  Box box = shape_bounds(s);
  *bounds = (Box){tidy_vec(box.min), tidy_vec(box.max)};
  return GEOM2D_OK;
}

Status geom2d_at(Context *c, const Shape *s, double t, Vec *point) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 3, point));
  REQUIRE_KIND(c, shape_core(s) == CORE_PIECE && !shape_is_solid(s), 1, "segment, ray or line", s);
  REQUIRE_NUMBER(c, t, 2);
  Piece p = single_piece(s);
  *point = tidy_vec(t == 1 && p.ends != ONE_END ? p.b : piece_at(p, scaled(t), scaled(1)));
  return GEOM2D_OK;
}

Status geom2d_along(Context *c, const Shape *s, double distance, Vec *point, Vec *direction) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 3, point) && is_given(c, 4, direction));
  REQUIRE_KIND(c, s->kind == GEOM2D_SEGMENT || kind_has_outline(s->kind), 1,
               "segment, polyline or polygon", s);
  REQUIRE_NUMBER(c, distance, 2);
  Station station = shape_along(s, distance);
  *point = tidy_vec(station.point);
  *direction = tidy_vec(station.direction);
  return GEOM2D_OK;
}

Status geom2d_length(Context *c, const Shape *s, double *length) {
  CHECK_POINTERS(c, is_given_shape(c, 1, s) && is_given(c, 2, length));
  TRY(require_bounded(c, s, 1));
  bool is_vector = s->kind == GEOM2D_POINT;
  *length = tidy(is_vector ? vec_length(s->points[0]) : shape_length(s));
  return GEOM2D_OK;
}

Status geom2d_area(Context *c, const Shape *solid, double *area) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 2, area));
  TRY(require_solid(c, solid, 1));
  BEGIN_CALL(call, c);
  *area = tidy(shape_area(solid, call_scratch(&call)));
  return call_end(&call, GEOM2D_OK);
}

Status geom2d_centroid(Context *c, const Shape *solid, Vec *centroid) {
  CHECK_POINTERS(c, is_given_shape(c, 1, solid) && is_given(c, 2, centroid));
  TRY(require_solid(c, solid, 1));
  BEGIN_CALL(call, c);
  *centroid = tidy_vec(shape_centroid(solid, call_scratch(&call)));
  return call_end(&call, GEOM2D_OK);
}

Status geom2d_is_convex(Context *c, const Shape *polygon) {
  CHECK_POINTERS(c, is_given_shape(c, 1, polygon));
  REQUIRE_KIND(c, polygon->kind == GEOM2D_POLYGON, 1, "polygon", polygon);
  int winding;
  return answer(outline_is_convex(polygon->outline, 0, &winding));
}

Status geom2d_is_simple(Context *c, const Shape *polygon) {
  CHECK_POINTERS(c, is_given_shape(c, 1, polygon));
  REQUIRE_KIND(c, polygon->kind == GEOM2D_POLYGON, 1, "polygon", polygon);
  return answer(polygon_is_simple(polygon));
}
