/* Shapes as hulls. */
#pragma once
#include "../primitive/axes.h"
#include "shape.h"

INLINE bool shape_is_convex(const Shape *s) {
  return !kind_has_outline(s->kind) || s->outline->winding || s->outline->flat;
}

/* Whether a shape can be swept and moved: it is convex and has area. */
INLINE bool shape_is_mover(const Shape *s) {
  if (s->kind == RECT) return rect_has_area(s);
  return s->kind == POLYGON ? s->outline->winding && !s->outline->flat : shape_radius(s) > 0;
}

/* Stands for all of a shape where the index of a piece is asked for. */
#define WHOLE NONE

/* The hull of one piece of a shape or, if it is convex, of the whole. */
INLINE void shape_hull(const Shape *s, uint32_t piece, Hull *h) {
  if (piece == WHOLE && s->kind == RECT) hull_of_box(h, rect_box(s));
  else if (piece == WHOLE && kind_has_outline(s->kind) && s->outline->flat)
    hull_of_piece(h, outline_flattened(s->outline), 0);
  else if (piece == WHOLE && s->kind == POLYGON)
    hull_of_polygon(h, s->outline->vertices, s->outline->count, s->outline->winding,
                    s->outline->bounds);
  else hull_of_piece(h, shape_piece(s, piece == WHOLE ? 0 : piece), shape_radius(s));
}
