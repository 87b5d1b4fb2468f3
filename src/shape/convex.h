/* Shapes as hulls. */
#ifndef GEOM2D_SHAPE_CONVEX_H
#define GEOM2D_SHAPE_CONVEX_H

#include "../primitive/convex.h"
#include "shape.h"

INLINE bool shape_is_convex(const Shape *s) {
  return !kind_has_outline(s->kind) || s->outline->made_convex || s->outline->flat;
}

/* Whether a shape can be swept and moved: it is convex and has area. */
INLINE bool shape_is_mover(const Shape *s) {
  if (s->kind == GEOM2D_RECT) return rect_has_area(s);
  return s->kind == GEOM2D_POLYGON ? s->outline->made_convex && !s->outline->flat
                                   : shape_radius(s) > 0;
}

/* The hull of a convex outline. Its corners are worked out once, and kept until it moves. */
INTERNAL void outline_as_convex(Outline *o, Convex *c);

/* Stands for all of a shape where the index of a piece is asked for. */
#define WHOLE NONE

/* The hull of one piece of a shape or, if it is convex, of the whole. */
INLINE void shape_as_convex(const Shape *s, uint32_t piece, Convex *c) {
  if (piece == WHOLE && s->kind == GEOM2D_RECT) convex_of_box(c, rect_box(s));
  else if (piece == WHOLE && kind_has_outline(s->kind)) outline_as_convex(s->outline, c);
  else convex_of_piece(c, shape_piece(s, piece == WHOLE ? 0 : piece), shape_radius(s));
}

#endif
