/* Stage one: plain doubles that carry their own error bound.
 *
 * Let u = 2^-53. `size` is the same expression with every term made positive, and `steps` counts
 * the roundings along the worst path: a sum has one more than the worse of its operands, a product
 * one more than both together. Each rounding multiplies a term by at most 1 + u, so
 * |value - truth| <= steps * u * size to first order; counting one more step covers the higher
 * orders and the rounding of `size` itself.
 *
 * A product that underflows is off by up to 2^-1075, which is no relative error. Each product
 * therefore adds 2^-500 to its size, and u times that covers the loss. An overflow makes `size`
 * infinite or NaN, and no comparison with that succeeds.
 *
 * Everything here inlines, so `steps` is a constant in the compiled code. */
#ifndef GEOM2D_EXACT_ROUGH_H
#define GEOM2D_EXACT_ROUGH_H

#include "../base/platform.h"

typedef struct {
  double value, size;
  int steps;
} Rough;

ALWAYS_INLINE Rough rough_of(double x) { return (Rough){x, fabs(x), 0}; }
ALWAYS_INLINE Rough rough_difference(double a, double b) { return (Rough){a - b, fabs(a - b), 1}; }
ALWAYS_INLINE Rough rough_negated(Rough a) { return (Rough){-a.value, a.size, a.steps}; }

ALWAYS_INLINE Rough rough_add(Rough a, Rough b) {
  return (Rough){a.value + b.value, a.size + b.size, 1 + (a.steps > b.steps ? a.steps : b.steps)};
}

ALWAYS_INLINE Rough rough_mul(Rough a, Rough b) {
  return (Rough){a.value * b.value, a.size * b.size + 0x1p-500, 1 + a.steps + b.steps};
}

/* Of two values of one formula. An overflow in either must show in the size, NaN included. */
ALWAYS_INLINE Rough rough_greater(Rough a, Rough b) {
  return (Rough){greater(a.value, b.value), greater(a.size, b.size) + 0 * a.size, a.steps};
}

#define ROUGH_UNIT_ROUNDOFF 0x1p-53

ALWAYS_INLINE double rough_bound(Rough a) { return a.size * (ROUGH_UNIT_ROUNDOFF * (a.steps + 1)); }

/* Whether the value exceeds its error bound `margin` times over. */
ALWAYS_INLINE bool rough_settles(Rough a, double margin) {
  return fabs(a.value) > margin * rough_bound(a);
}

/* For a value that is settled, and so not zero. */
ALWAYS_INLINE int rough_sign(Rough a) { return -(int)(bits_of(a.value) >> 63) | 1; }

#endif
