/* Run-time checks that each floating-point operation is rounded once, as IEEE 754 says. They catch
 * the compiler settings that break exactness and that no predefined macro reveals. */
#ifndef GEOM2D_BASE_ARITHMETIC_H
#define GEOM2D_BASE_ARITHMETIC_H

#include "platform.h"

/* Returns a number that the compiler cannot know, so that sums on it are left to run time. */
INLINE double opaque(double x) {
  volatile double hidden = x;
  return hidden;
}

/* (1 + e)(1 - e) rounds to 1, unless it is fused with the subtraction. */
INLINE bool fuses_multiply_adds(void) {
  return opaque(opaque(1 + 0x1p-30) * opaque(1 - 0x1p-30) - opaque(1)) != 0;
}

/* Whether the compiler reassociates sums, or divides by multiplying with a reciprocal. In doubles,
 * (1 + 2^60) - 2^60 is 0 and not 1, and 5 * (1 / 3) differs from 5 / 3. */
INLINE bool rewrites_formulas(void) {
  double large = opaque(0x1p60);
  return opaque(opaque(1) + large - large) != 0 || opaque(opaque(5) / 3) != opaque(5) / opaque(3);
}

/* What is wrong with this build and how to mend it, or NULL if each operation is rounded once. */
INLINE const char *arithmetic_fault(void) {
  return rewrites_formulas()
             ? "this build of geom2d rewrites formulas: compile it without unsafe-math flags"
         : fuses_multiply_adds()
             ? "this build of geom2d fuses multiply-adds: compile it with -ffp-contract=off"
             : NULL;
}

#endif
