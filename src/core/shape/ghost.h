/* A copy of a bounded shape that can be tried in one place after another. */
#ifndef GEOM2D_SHAPE_GHOST_H
#define GEOM2D_SHAPE_GHOST_H

#include "transform.h"

typedef struct {
  Shape shape;
  List memory;
} Ghost;

static void ghost_open(Ghost *ghost, const Shape *of, Scratch *scratch) {
  ghost->shape = (Shape){0};
  shape_copy(&ghost->shape, of);
  list_open(&ghost->memory, scratch, 1);
  if (kind_has_outline(of->kind))
    ghost->shape.outline =
        outline_copy(list_reserve(&ghost->memory, outline_copy_bytes(of->outline)), of->outline);
}

/* Puts the ghost where its original would be after a translation. */
static Flaw ghost_place(Ghost *ghost, const Shape *original, Vec by) {
  if (kind_has_outline(original->kind)) {
    Outline *o = ghost->shape.outline;
    memcpy(o->vertices, original->outline->vertices, o->count * sizeof(Vec));
    o->bounds = original->outline->bounds;
  } else {
    shape_copy(&ghost->shape, original);
  }
  return shape_translate(&ghost->shape, by);
}

INLINE void ghost_close(Ghost *ghost) { list_close(&ghost->memory); }

#endif
