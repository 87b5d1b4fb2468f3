/* A copy of a shape that lasts for one call, with its outline in scratch memory, which is
 * freed with the rest of that call's. */
#ifndef GEOM2D_SHAPE_COPY_H
#define GEOM2D_SHAPE_COPY_H

#include "transform.h"

typedef struct {
  Shape shape;
  List memory;
} ShapeCopy;

INLINE void copy_open(ShapeCopy *copy, const Shape *of, Scratch *scratch) {
  copy->shape = (Shape){0};
  shape_copy(&copy->shape, of);
  list_open(&copy->memory, scratch, 1);
  if (kind_has_outline(of->kind))
    copy->shape.outline = outline_copy(
        list_reserve(&copy->memory, outline_copy_bytes(of->outline, false)), of->outline, false);
}

/* Copies a shape so that it can be turned: a rect becomes a polygon. */
INLINE void copy_open_turnable(ShapeCopy *copy, const Shape *s, Scratch *scratch) {
  copy_open(copy, s, scratch);
  if (shape_core(s) != CORE_BOX) return;
  Outline *o = outline_open(list_reserve(&copy->memory, outline_bytes(4, 1, true)), 4, 1, true);
  Vec corners[4];
  for (uint32_t i = 0; i < 4; i++) corners[i] = box_corner(rect_box(s), i);
  outline_add_ring(o, corners, 4);
  outline_finish(o);
  copy->shape = (Shape){.kind = GEOM2D_POLYGON, .outline = o};
}

/* Frees a copy before its call ends. */
INLINE void copy_close(ShapeCopy *copy) { list_close(&copy->memory); }

#endif
