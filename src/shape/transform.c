#include "transform.h"

#include "angle.h"

/* Whether points[1] is a position, and not a ray's direction or a rect's size. */
static bool has_two_positions(const Shape *s) {
  return shape_core(s) == CORE_PIECE && traits[s->kind].ends != ONE_END;
}

/* Puts a shape without an outline at a position, and its second position at `second + by`. */
INLINE Flaw place_points(Shape *s, Vec position, Vec second, Vec by) {
  bool has_second = has_two_positions(s);
  Vec end = has_second                  ? vec_add(second, by)
            : shape_core(s) == CORE_BOX ? vec_add(position, s->rect.size)
                                        : position;
  if (!vec_is_finite(position) || !vec_is_finite(end)) return TOO_LARGE;
  if (has_second && !shape_is_bounded(s) && vec_equal(position, end)) return NO_DIRECTION;
  s->points[0] = position;
  if (has_second) s->points[1] = end;
  return VALID;
}

INTERNAL Flaw pieces_translate(Shape *s, Vec by) {
  ASSERT(!shape_is_disc(s));
  if (!kind_has_outline(s->kind))
    return place_points(s, vec_add(s->points[0], by), s->points[1], by);
  if (!box_is_finite(box_moved(s->outline->bounds, by))) return TOO_LARGE;
  outline_translate(s->outline, by);
  return VALID;
}

INTERNAL Flaw shape_place(Shape *s, Vec position) {
  if (vec_equal(position, shape_position(s))) return VALID;
  if (!kind_has_outline(s->kind)) {
    Vec offset = has_two_positions(s) ? vec_sub(s->points[1], s->points[0]) : vec(0, 0);
    return place_points(s, position, offset, position);
  }
  Outline *o = s->outline;
  for (uint32_t i = 0; i < o->count; i++)
    if (!vec_is_finite(vec_add(outline_offset(o, i), position))) return TOO_LARGE;
  outline_place(o, position);
  return VALID;
}

/* An affine map, which takes v to `to + matrix * (v - from)`. */
typedef struct {
  Matrix matrix;
  Vec from, to;
} Affine;

ALWAYS_INLINE Vec plain_image(Vec v, const Affine *map) {
  Matrix m = map->matrix;
  v = vec_sub(v, map->from);
  return vec(m.xx * v.x + m.xy * v.y + map->to.x, m.yx * v.x + m.yy * v.y + map->to.y);
}

static double extreme_coordinate(ScaledVec v, double by_x, double by_y, double shift) {
  Scaled sum = scaled_add(scaled_mul(scaled(by_x), v.x), scaled_mul(scaled(by_y), v.y));
  return unscaled(scaled_add(scaled(shift), sum));
}

/* A term may overflow although the sum does not. */
OUT_OF_LINE Vec extreme_image(Vec v, const Affine *map) {
  Matrix m = map->matrix;
  ScaledVec way = scaled_span(span(map->from, v));
  return vec(extreme_coordinate(way, m.xx, m.xy, map->to.x),
             extreme_coordinate(way, m.yx, m.yy, map->to.y));
}

INLINE Vec point_image(Vec v, const Affine *map) {
  Vec image = plain_image(v, map);
  return LIKELY(vec_is_finite(image)) ? image : extreme_image(v, map);
}

/* Whether plain_image is finite all over a box. Rounding keeps order, so no step of it is larger
 * than it is for these numbers. */
static bool image_is_finite(Box box, const Affine *map) {
  Matrix m = map->matrix;
  double reach = box_magnitude(box_moved(box, vec_negated(map->from)));
  Affine most = {
      {fabs(m.xx), fabs(m.xy), fabs(m.yx), fabs(m.yy)}, {0, 0}, {fabs(map->to.x), fabs(map->to.y)}};
  return vec_is_finite(plain_image(vec(reach, reach), &most));
}

static Flaw outline_transform(Outline *o, Affine map) {
  Vec *v = o->vertices, *end = v + o->count;
  bool is_plain = image_is_finite(o->bounds, &map);
  for (const Vec *tried = v; !is_plain && tried < end; tried++)
    if (!vec_is_finite(point_image(*tried, &map))) return TOO_LARGE;
  outline_will_move(o);
  for (; is_plain && v < end; v++) *v = plain_image(*v, &map);
  for (; v < end; v++) *v = point_image(*v, &map);
  outline_take_form(o);
  outline_moved(o);
  return VALID;
}

/* For a matrix that keeps the rect upright. Each term is least at one end of its side. */
static geom2d_Rect rect_image(const Shape *s, const Affine *map) {
  Matrix m = map->matrix;
  Box box = rect_box(s);
  Vec leftmost = vec(m.xx < 0 ? box.max.x : box.min.x, m.xy < 0 ? box.max.y : box.min.y);
  Vec lowest = vec(m.yx < 0 ? box.max.x : box.min.x, m.yy < 0 ? box.max.y : box.min.y);
  Vec size = s->rect.size;
  return (geom2d_Rect){
      {point_image(leftmost, map).x, point_image(lowest, map).y},
      {fabs(m.xx) * size.x + fabs(m.xy) * size.y, fabs(m.yx) * size.x + fabs(m.yy) * size.y}};
}

/* `radius` is the new one, for a kind that has any. */
static Flaw shape_map(Shape *s, const Affine *map, double radius) {
  if (kind_has_outline(s->kind)) return outline_transform(s->outline, *map);
  Shape image = {.kind = s->kind};
  if (shape_core(s) == CORE_BOX) image.rect = rect_image(s, map);
  else image.points[0] = point_image(s->points[0], map);
  if (shape_core(s) == CORE_PIECE)
    image.points[1] =
        point_image(s->points[1], has_two_positions(s) ? map : &(Affine){.matrix = map->matrix});
  if (traits[s->kind].has_radius) shape_set_radius(&image, radius);
  return shape_replace(s, &image);
}

INTERNAL Flaw shape_rotate(Shape *s, double angle, Vec centre) {
  ASSERT(shape_core(s) != CORE_BOX);
  if (angle == 0) return VALID;
  Vec unit = unit_at_angle(angle);
  return shape_map(s, &(Affine){{unit.x, -unit.y, unit.y, unit.x}, centre, centre},
                   shape_radius(s));
}

INTERNAL Flaw shape_scale(Shape *s, double factor, Vec centre) {
  ASSERT(factor > 0);
  if (factor == 1) return VALID;
  return shape_map(s, &(Affine){{factor, 0, 0, factor}, centre, centre}, shape_radius(s) * factor);
}

/* What a matrix may be off by, as a share of its largest number, and still keep a circle round or a
 * rect upright. The cosine of a quarter turn is not 0 in doubles, nor is the sum of the squares of
 * a sine and a cosine 1; and this leaves room for a product of thousands of such matrices. */
#define MATRIX_TOLERANCE 0x1p-40

/* The matrix without the diagonal that is next to nothing, if it has one. */
static Matrix without_noise(Matrix m) {
  double straight = vec_max_norm(vec(m.xx, m.yy)), turned = vec_max_norm(vec(m.xy, m.yx));
  if (turned <= MATRIX_TOLERANCE * straight) m.xy = m.yx = 0;
  else if (straight <= MATRIX_TOLERANCE * turned) m.xx = m.yy = 0;
  return m;
}

/* Whether a matrix takes the y axis to a quarter turn, either way, from where it takes the x axis.
 */
static bool is_similarity(Matrix m) {
  Vec side = vec_left(vec(m.xx, m.yx)), of_y = vec(m.xy, m.yy);
  return lesser(vec_max_norm(vec_sub(of_y, side)), vec_max_norm(vec_add(of_y, side))) <=
         MATRIX_TOLERANCE * vec_max_norm(side);
}

INTERNAL bool matrix_keeps_kind(Matrix m, const Shape *s) {
  if (shape_core(s) != CORE_BOX) return shape_radius(s) == 0 || is_similarity(m);
  m = without_noise(m);
  return (s->rect.size.x == 0 || m.xx == 0 || m.yx == 0) &&
         (s->rect.size.y == 0 || m.xy == 0 || m.yy == 0);
}

/* What a similarity makes of a radius. One that only turns or mirrors leaves its bits alone. */
static double radius_image(double radius, Matrix m) {
  Scaled growth = span_length(span_of(vec(m.xx, m.yx)));
  if (fabs(unscaled(growth) - 1) <= MATRIX_TOLERANCE) return radius;
  return unscaled(scaled_mul(scaled(radius), growth));
}

INTERNAL Flaw shape_transform(Shape *s, Matrix m, Vec by) {
  ASSERT(matrix_keeps_kind(m, s));
  Affine map = {shape_core(s) == CORE_BOX ? without_noise(m) : m, {0, 0}, by};
  return shape_map(s, &map, shape_radius(s) > 0 ? radius_image(shape_radius(s), m) : 0);
}
