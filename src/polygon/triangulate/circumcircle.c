#include "circumcircle.h"

#include "../../exact/staged.h"

#define FORMULAS "../polygon/triangulate/in_circle.inc"
#include "../../exact/stages.inc"

/* Whether a and b are opposite corners of a box, and c and d are its other two. */
INLINE bool plainly_boxed(Vec a, Vec b, Vec c, Vec d) {
  return ((c.x == a.x) & (c.y == b.y) & (d.x == b.x) & (d.y == a.y)) |
         ((d.x == a.x) & (d.y == b.y) & (c.x == b.x) & (c.y == a.y));
}

/* The rounded lengths of a span along the two axes, the lesser first. */
INLINE Vec span_extents(Vec from, Vec to) {
  double x = fabs(to.x - from.x), y = fabs(to.y - from.y);
  return vec(lesser(x, y), greater(x, y));
}

INLINE bool subtracts_exactly(Vec from, Vec to) {
  return (int)(exact_sum(to.x, -from.x).low == 0) & (exact_sum(to.y, -from.y).low == 0);
}

/* Whether it is plain that one mirror swaps a with b and c with d, which puts them on a circle.
 * Tiles are full of such ties. The same two distances would also suit a half turn. */
INLINE bool plainly_mirrored(Vec a, Vec b, Vec c, Vec d) {
  return vec_equal(span_extents(a, d), span_extents(b, c)) &&
         vec_equal(span_extents(a, c), span_extents(b, d)) &&
         !vec_equal(vec_sub(d, a), vec_sub(b, c)) && subtracts_exactly(a, d) &&
         subtracts_exactly(b, c) && subtracts_exactly(a, c) && subtracts_exactly(b, d);
}

STAGED(in_circle, (Vec a, Vec b, Vec c, Vec d), (a, b, c, d),
       plainly_mirrored(a, c, b, d) || plainly_mirrored(a, d, b, c) || plainly_mirrored(a, b, c, d))

INTERNAL bool circumcircle_holds_exactly(const Vec *a, const Vec *b, const Vec *c, const Vec *d) {
  return !plainly_boxed(*a, *b, *c, *d) && in_circle_by_fine(false, *a, *b, *c, *d).value > 0;
}
