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

#endif
