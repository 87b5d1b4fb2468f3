/* Winding numbers, and the rules that select a region by them. */
#ifndef GEOM2D_ARRANGEMENT_WINDING_H
#define GEOM2D_ARRANGEMENT_WINDING_H

#include "../base/platform.h"

/* How often each of two operands winds round a point. As the weight of an edge, it is how much more
 * they wind on its left than on its right. */
typedef struct {
  int32_t of[2];
} Winding;

INLINE Winding winding_of(bool operand, int32_t times) {
  return (Winding){{operand ? 0 : times, operand ? times : 0}};
}

INLINE Winding winding_add(Winding a, Winding b) {
  return (Winding){{a.of[0] + b.of[0], a.of[1] + b.of[1]}};
}

INLINE Winding winding_sub(Winding a, Winding b) {
  return (Winding){{a.of[0] - b.of[0], a.of[1] - b.of[1]}};
}

/* A rule that selects points by their winding numbers. An operand covers a point if its winding
 * number, ANDed with `mask`, is positive: ODD_MASK gives the even-odd rule, and NONZERO_MASK, which
 * clears the sign bit, the non-zero rule. The point is in the region if bit (covered by operand 0)
 * + 2 * (covered by operand 1) of `truth_table` is set. Bit 0 is always clear. */
typedef struct {
  int32_t mask;
  unsigned truth_table;
} Region;

enum { ODD_MASK = 1, POSITIVE_MASK = -1, NONZERO_MASK = INT32_MAX };
enum { IN_FIRST_ONLY = 2, IN_SECOND_ONLY = 4, IN_BOTH = 8 };

#define ODD_REGION ((Region){ODD_MASK, IN_FIRST_ONLY})
#define POSITIVE_REGION ((Region){POSITIVE_MASK, IN_FIRST_ONLY})

INLINE bool region_holds(Region region, Winding w) {
  unsigned covers = ((w.of[0] & region.mask) > 0) + 2u * ((w.of[1] & region.mask) > 0);
  return region.truth_table >> covers & 1;
}

/* 1 if an operand's edge has a region on its left alone, -1 if on its right alone, and otherwise 0.
 * `right` is the winding on its right. */
INLINE int boundary_way(Region region, Winding right, bool operand) {
  return region_holds(region, winding_add(right, winding_of(operand, 1))) -
         region_holds(region, right);
}

#endif
