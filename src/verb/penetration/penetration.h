/* The verb `penetration`: the shortest move that leaves two shapes only touching, which is their
 * minimum translation vector. */
#ifndef GEOM2D_VERB_PENETRATION_PENETRATION_H
#define GEOM2D_VERB_PENETRATION_PENETRATION_H

#include "../../primitive/hull_separation.h"
#include "../../shape/convex.h"

typedef geom2d_Penetration Penetration;

/* How to move `a` out of `b`. They must be bounded, and intersect. */
INTERNAL Penetration shapes_penetration(const Shape *a, const Shape *b, Scratch *scratch);

/* The same for two convex shapes, which need no memory. */
INTERNAL Penetration convex_penetration(const Shape *a, const Shape *b);

/* The filter in front of those, for any two shapes. Returns whether it vouches for a `depth`, which
 * is negative if they are apart; the normal is then not set. */
ALWAYS_INLINE bool hull_penetration(const Shape *a, const Shape *b, Penetration *found) {
  Hull of_a, of_b;
  Separation s;
  if (!shape_as_hull(a, &of_a) || !shape_as_hull(b, &of_b) ||
      !hulls_separation(&of_a, &of_b, 0, &s))
    return false;
  *found = (Penetration){-s.gap, s.facet.normal};
  return true;
}

#endif
