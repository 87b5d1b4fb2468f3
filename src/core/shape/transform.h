/* Moving and turning shapes in place. A shape that would become invalid is left as it was. */
#ifndef GEOM2D_SHAPE_TRANSFORM_H
#define GEOM2D_SHAPE_TRANSFORM_H

#include "shape.h"

INLINE bool has_two_positions(const Shape *s) {
  return shape_core(s) == CORE_PIECE && traits[s->kind].ends != ONE_END;
}

INLINE Flaw shape_replace(Shape *s, const Shape *changed) {
  Flaw flaw = shape_flaw(changed);
  if (LIKELY(flaw == VALID)) shape_copy(s, changed);
  return flaw;
}

INLINE bool box_is_finite(Box box) { return vec_is_finite(box.min) && vec_is_finite(box.max); }

ALWAYS_INLINE Flaw shape_translate(Shape *s, Vec by) {
  if (kind_has_outline(s->kind)) {
    if (!box_is_finite(box_moved(s->outline->bounds, by))) return TOO_LARGE;
    outline_place(s->outline, s->outline->vertices, by);
    return VALID;
  }
  Vec first = vec_add(s->points[0], by);
  if (shape_is_disc(s)) { /* a crowd is made of these */
    if (!vec_is_finite(first)) return TOO_LARGE;
    s->points[0] = first;
    return VALID;
  }
  Shape moved = {0};
  shape_copy(&moved, s);
  moved.points[0] = first;
  if (has_two_positions(s)) moved.points[1] = vec_add(s->points[1], by);
  return shape_replace(s, &moved);
}

/* `turn` is the cosine and sine of the angle. */
INLINE Vec vec_turned(Vec v, Vec turn, Vec centre) {
  Vec arm = vec_sub(v, centre);
  Vec turned = vec_add(centre, vec_step(vec_times(arm, turn.x), vec_left(arm), turn.y));
  if (LIKELY(vec_is_finite(turned))) return turned;
  return point_off(centre, span(centre, v), scaled(turn.x), scaled(turn.y), scaled(1));
}

static Flaw outline_rotate(Outline *o, Vec turn, Vec centre) {
  for (uint32_t i = 0; i < o->count; i++)
    if (!vec_is_finite(vec_turned(o->vertices[i], turn, centre))) return TOO_LARGE;
  for (uint32_t i = 0; i < o->count; i++) o->vertices[i] = vec_turned(o->vertices[i], turn, centre);
  outline_moved(o);
  return VALID;
}

/* For any shape but a rect. */
static Flaw shape_rotate(Shape *s, double angle, Vec centre) {
  if (angle == 0) return VALID;
  Vec turn = vec(cos(angle), sin(angle));
  if (kind_has_outline(s->kind)) return outline_rotate(s->outline, turn, centre);
  Shape turned = {0};
  shape_copy(&turned, s);
  turned.points[0] = vec_turned(turned.points[0], turn, centre);
  if (has_two_positions(s)) turned.points[1] = vec_turned(turned.points[1], turn, centre);
  if (traits[s->kind].ends == ONE_END)
    turned.points[1] = vec_turned(turned.points[1], turn, vec(0, 0));
  return shape_replace(s, &turned);
}

#endif
