/* Point in polygon, by counting the crossings of a ray: the even-odd rule.
 *
 * Ties are broken by symbolic perturbation. A point that is on a line counts as moved by (e, e^2),
 * for an infinitely small e. So every point is either inside or outside, and whether it is also on
 * the outline is reported apart. edge_walk.h perturbs in the same way, so the two agree. */
#ifndef GEOM2D_SHAPE_LOCATE_H
#define GEOM2D_SHAPE_LOCATE_H

#include "edge_grid.h"
#include "scan.h"

/* The side of a span to which the perturbation moves a point that is on it. */
INLINE int perturbed_side(Span u) {
  return u.to.y != u.from.y ? compare(u.from.y, u.to.y) : compare(u.to.x, u.from.x);
}

typedef struct {
  int inside; /* when perturbed */
  int on_outline;
  uint32_t edges_seen; /* by tree_locate, for a caller that limits its work */
} Location;

/* For an outline that has a tree, and a point within its bounds. It takes none of the short cuts,
 * so `edges_seen` does not depend on what has been asked before. */
INTERNAL Location tree_locate(Outline *o, Vec p);

/* Whether a point, when perturbed, is inside a filled shape, or inside some rings. */
INTERNAL bool shape_encloses(const Shape *s, Vec p);
INTERNAL bool rings_enclose(RingsView rings, Vec p);

/* shape_holds, for a shape that has an outline and for any other. */
INTERNAL bool outline_holds(Outline *o, Vec p);
INTERNAL bool pieces_hold(const Shape *s, Vec p);

/* Whether a point is in a shape, or on its outline. */
INLINE bool shape_holds(const Shape *s, Vec p) {
  if (!kind_has_outline(s->kind)) return pieces_hold(s, p);
  return outline_holds(s->outline, p);
}

/* Finds a vertex of `s` that is in the filled shape. If their outlines are apart, this is the only
 * other way for them to meet. */
INLINE bool find_enclosed(const Shape *filled, const Shape *s, Vec *vertex) {
  if (!shape_is_filled(filled)) return false;
  for (uint32_t ring = 0; ring < shape_ring_count(s); ring++) {
    *vertex = shape_ring_start(s, ring);
    if (shape_holds(filled, *vertex)) return true;
  }
  return false;
}

#endif
