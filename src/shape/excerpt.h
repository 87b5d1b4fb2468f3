/* The part of a large outline that is near a box, in a time that goes by that part. No edge is cut,
 * so nothing is rounded. */
#ifndef GEOM2D_SHAPE_EXCERPT_H
#define GEOM2D_SHAPE_EXCERPT_H

#include "shape.h"

/* Whether an excerpt of a shape may be much smaller than the whole. */
INLINE bool is_worth_excerpting(const Shape *s, Box box) {
  return s->kind == GEOM2D_POLYGON && outline_has_tree(s->outline) &&
         !box_covers(box, s->outline->bounds);
}

/* Fills empty rings so that they cover what a polygon covers strictly inside a finite box, and
 * anything elsewhere. Returns how many *bypasses* they have: paths that stand for edges left out.
 */
INTERNAL size_t rings_add_excerpt(Rings *out, const Shape *polygon, Box box);

/* The same as a solid, which lasts as long as the scratch memory. */
INTERNAL Shape polygon_excerpt(const Shape *polygon, Box box, Scratch *scratch);

#endif
