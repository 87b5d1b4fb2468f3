/* Any solid as rings, without copying those of a polygon. */
#ifndef GEOM2D_SHAPE_SOLID_VIEW_H
#define GEOM2D_SHAPE_SOLID_VIEW_H

#include "../arrangement/meetings.h"
#include "../primitive/ring.h"
#include "chords.h"

/* A single ring ends at the count of vertices, which spares a small polygon a cache miss. */
INLINE RingsView outline_view(const Outline *o) {
  const uint32_t *ends = o->rings == 1 ? &o->count : o->ring_starts + 1;
  PREFETCH(o->vertices);
  return (RingsView){o->vertices, ends, o->rings, o->validity, o->turn, o->simplicity == SIMPLE};
}

/* The view lasts as long as the solid and `spare`, which is emptied, are unchanged. */
INLINE RingsView solid_view(const Shape *solid, Rings *spare) {
  if (kind_has_outline(solid->kind)) return outline_view(solid->outline);
  rings_clear(spare);
  if (solid->kind == GEOM2D_RECT) rings_add_box(spare, rect_box(solid));
  else rings_add_shape(spare, solid);
  return rings_view(spare);
}

/* 1 if it is certain that rings wind once counterclockwise round all that they enclose, -1 if
 * clockwise, and otherwise 0. `crosses` is as for rings_plain_turn. */
INLINE int view_turn(RingsView v, bool *crosses, Scratch *scratch) {
  if (v.convex_turn) return v.convex_turn;
  if (v.validity != MAYBE_INVALID) return 1;
  int turn = v.count == 1 && v.ends[0] >= 3 ? ring_star_turn(v.vertices, v.ends[0]) : 0;
  return turn ? turn : rings_plain_turn(v, crosses, scratch);
}

#endif
