/* Any solid as rings, without copying those of a polygon. */
#ifndef GEOM2D_CONSTRUCT_SOLID_VIEW_H
#define GEOM2D_CONSTRUCT_SOLID_VIEW_H

#include "../shape/chords.h"

/* The view lasts as long as the solid and `spare`, which is emptied, are unchanged. */
INLINE RingsView solid_view(const Shape *solid, Rings *spare) {
  if (kind_has_outline(solid->kind)) {
    const Outline *o = solid->outline;
    return (RingsView){o->vertices, o->ring_starts + 1, o->rings, MAYBE_INVALID};
  }
  rings_clear(spare);
  rings_add_shape(spare, solid);
  return rings_view(spare);
}

#endif
