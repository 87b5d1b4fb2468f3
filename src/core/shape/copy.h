/* A copy of a bounded shape that can be tried in one place after another. */
#ifndef GEOM2D_SHAPE_COPY_H
#define GEOM2D_SHAPE_COPY_H

#include "transform.h"

typedef struct {
  Shape shape;
  List memory;
} ShapeCopy;

static void copy_open(ShapeCopy *copy, const Shape *of, Scratch *scratch) {
  copy->shape = (Shape){0};
  shape_copy(&copy->shape, of);
  list_open(&copy->memory, scratch, 1);
  if (kind_has_outline(of->kind))
    copy->shape.outline = outline_copy(
        list_reserve(&copy->memory, outline_copy_bytes(of->outline, false)), of->outline, false);
}

/* Puts the copy where its original would be after a translation. */
static Flaw copy_place(ShapeCopy *copy, const Shape *original, Vec by) {
  if (kind_has_outline(original->kind)) {
    Outline *o = copy->shape.outline;
    memcpy(o->vertices, original->outline->vertices, o->count * sizeof(Vec));
    o->bounds = original->outline->bounds;
  } else {
    shape_copy(&copy->shape, original);
  }
  return shape_translate(&copy->shape, by);
}

INLINE void copy_close(ShapeCopy *copy) { list_close(&copy->memory); }

#endif
