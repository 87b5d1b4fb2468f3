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

/* Turning and scaling are both a similarity: multiplying, as complex numbers, by some factor. */
typedef struct {
  Vec factor, centre;
  double growth; /* the factor's length */
} Similarity;

static Vec similar_point(Vec v, Vec factor, Vec centre) {
  Vec image = vec_add(centre, vec_turned(vec_sub(v, centre), factor));
  if (LIKELY(vec_is_finite(image))) return image;
  return point_off(centre, span(centre, v), scaled(factor.x), scaled(factor.y), scaled(1));
}

static Flaw outline_transform(Outline *o, Similarity by) {
  for (uint32_t i = 0; i < o->count; i++)
    if (!vec_is_finite(similar_point(o->vertices[i], by.factor, by.centre))) return TOO_LARGE;
  outline_will_move(o);
  for (uint32_t i = 0; i < o->count; i++)
    o->vertices[i] = similar_point(o->vertices[i], by.factor, by.centre);
  outline_take_form(o);
  outline_moved(o);
  return VALID;
}

static Flaw shape_transform(Shape *s, Similarity by) {
  if (kind_has_outline(s->kind)) return outline_transform(s->outline, by);
  Shape image = {0};
  shape_copy(&image, s);
  image.points[0] = similar_point(s->points[0], by.factor, by.centre);
  if (!shape_is_disc(s))
    image.points[1] =
        similar_point(s->points[1], by.factor, has_two_positions(s) ? by.centre : vec(0, 0));
  if (traits[s->kind].has_radius) shape_set_radius(&image, shape_radius(s) * by.growth);
  return shape_replace(s, &image);
}

INTERNAL Flaw shape_rotate(Shape *s, double angle, Vec centre) {
  ASSERT(shape_core(s) != CORE_BOX);
  return angle == 0 ? VALID : shape_transform(s, (Similarity){unit_at_angle(angle), centre, 1});
}

INTERNAL Flaw shape_scale(Shape *s, double factor, Vec centre) {
  ASSERT(factor > 0);
  return factor == 1 ? VALID : shape_transform(s, (Similarity){{factor, 0}, centre, factor});
}
