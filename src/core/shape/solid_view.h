/* Any solid as rings, without copying those of a polygon. */
#ifndef GEOM2D_SHAPE_SOLID_VIEW_H
#define GEOM2D_SHAPE_SOLID_VIEW_H

#include "chords.h"

INLINE RingsView outline_view(const Outline *o) {
  return (RingsView){o->vertices, o->ring_starts + 1, o->rings, o->validity};
}

/* The view lasts as long as the solid and `spare`, which is emptied, are unchanged. */
INLINE RingsView solid_view(const Shape *solid, Rings *spare) {
  if (kind_has_outline(solid->kind)) return outline_view(solid->outline);
  rings_clear(spare);
  rings_add_shape(spare, solid);
  return rings_view(spare);
}

#endif
