/* Moving, turning, scaling and mirroring shapes in place. A shape that would become invalid is left
 * as it was. */
#ifndef GEOM2D_SHAPE_TRANSFORM_H
#define GEOM2D_SHAPE_TRANSFORM_H

#include "shape.h"

INLINE bool box_is_finite(Box box) { return vec_is_finite(box.min) && vec_is_finite(box.max); }

/* Makes `s` a copy of a shape without an outline, if that is valid. */
INLINE Flaw shape_replace(Shape *s, const Shape *changed) {
  Flaw flaw = shape_flaw(changed);
  if (LIKELY(flaw == VALID)) shape_copy(s, changed);
  return flaw;
}

/* shape_translate for all but a point or a circle. */
INTERNAL Flaw pieces_translate(Shape *s, Vec by);

/* Adds a vector to every position that defines a shape. */
ALWAYS_INLINE Flaw shape_translate(Shape *s, Vec by) {
  if (!shape_is_disc(s)) return pieces_translate(s, by);
  Vec centre = vec_add(s->points[0], by); /* a crowd is made of these */
  if (!vec_is_finite(centre)) return TOO_LARGE;
  s->points[0] = centre;
  return VALID;
}

/* Gives a shape exactly this shape_position. Its other vertices keep their offsets from there, or
 * take those of its outline's form. */
INTERNAL Flaw shape_place(Shape *s, Vec position);

/* For any shape but a rect. */
INTERNAL Flaw shape_rotate(Shape *s, double angle, Vec centre);

/* The factor is positive. */
INTERNAL Flaw shape_scale(Shape *s, double factor, Vec centre);

typedef geom2d_Matrix Matrix;

/* Whether a shape's image is of the same kind, but for rounding in the matrix. Only a rect, or a
 * shape with a radius, can fail to be. */
INTERNAL bool matrix_keeps_kind(Matrix m, const Shape *s);

/* Multiplies by a matrix that keeps the shape's kind, and then adds a vector. */
INTERNAL Flaw shape_transform(Shape *s, Matrix m, Vec by);

#endif
