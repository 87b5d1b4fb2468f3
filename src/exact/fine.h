/* Stage two: the plain double result, a second double that corrects it, and a running bound on what
 * the two still miss. When nothing was lost the bound is 0 and the value is exact, which settles
 * the zeros of whole-numbered scenes.
 *
 * Nothing here can underflow: an input that is not zero and is below 2^-90 gets an infinite error.
 * The others are multiples of 2^-142, so every term of degree 6 or less is a multiple of 2^-852.
 * An overflow makes the value or the error NaN, and no comparison with that succeeds. */
#ifndef GEOM2D_EXACT_FINE_H
#define GEOM2D_EXACT_FINE_H

#include "../base/platform.h"

/* The truth is within `error` of high + low. The error is itself rounded a few dozen times, so its
 * readers double it. */
typedef struct {
  double high, low, error;
} Fine;

/* Knuth's sum: high + low is exactly a + b. */
INLINE Fine exact_sum(double a, double b) {
  double high = a + b, b_part = high - a;
  return (Fine){high, (a - (high - b_part)) + (b - b_part), 0};
}

/* The leading 26 bits of x. */
INLINE double upper_half(double x) {
  double spread = x * (0x1p27 + 1);
  return spread - (spread - x);
}

/* Dekker's product: high + low is exactly a * b. */
ALWAYS_INLINE Fine exact_product(double a, double b) {
  double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, high = a * b;
  return (Fine){high, a1 * b1 - high + a1 * b2 + a2 * b1 + a2 * b2, 0};
}

INLINE Fine fine_of(double x) { return (Fine){x, 0, is_tiny(x, 0x1p-90) ? HUGE_VAL : 0}; }
INLINE Fine fine_negated(Fine a) { return (Fine){-a.high, -a.low, a.error}; }

ALWAYS_INLINE Fine fine_difference(double a, double b) {
  Fine result = exact_sum(a, -b);
  if (!LIKELY(!is_tiny(a, 0x1p-90) && !is_tiny(b, 0x1p-90))) result.error = HUGE_VAL;
  return result;
}

/* Below, u is this. Rounding a sum loses at most u times the sum, and at most either operand. */
#define FINE_UNIT_ROUNDOFF 0x1p-53

INLINE double fine_value(Fine a) { return a.high + a.low; }

/* Adds the exact correction of a sum or product to `rest`, which is within `error` of its truth. */
INLINE Fine fine_corrected(Fine exact, double rest, double error) {
  double low = exact.low + rest;
  return (Fine){exact.high, low, error + lesser(fabs(rest), FINE_UNIT_ROUNDOFF * fabs(low))};
}

ALWAYS_INLINE Fine fine_add(Fine a, Fine b) {
  double rest = a.low + b.low;
  return fine_corrected(exact_sum(a.high, b.high), rest,
                        a.error + b.error + FINE_UNIT_ROUNDOFF * fabs(rest));
}

/* What high * high leaves out is a.high * b.low + a.low * (b.high + b.low). With m the sum of those
 * two terms' sizes, its four roundings lose at most 3 * u * m. The operands' own errors are
 * multiplied out in full; the doubling covers b's value being rounded, and a's. */
ALWAYS_INLINE Fine fine_mul(Fine a, Fine b) {
  double first = a.high * b.low, second = a.low * fine_value(b);
  double lost = 3 * FINE_UNIT_ROUNDOFF * (fabs(first) + fabs(second));
  double carried = a.error * (fabs(fine_value(b)) + b.error) + b.error * fabs(fine_value(a));
  return fine_corrected(exact_product(a.high, b.high), first + second, lost + carried);
}

/* Whether the value is exact, or exceeds its error bound `margin` times over. */
INLINE bool fine_settles(Fine a, double margin) {
  return (int)(fabs(fine_value(a)) >= 2 * margin * a.error) & (fabs(fine_value(a)) <= DBL_MAX);
}

ALWAYS_INLINE Fine fine_remainder(Fine n, Fine d, double q) {
  return fine_add(n, fine_negated(fine_mul(fine_of(q), d)));
}

/* Finds n / d correctly rounded, unless it lies too near the middle between two doubles.
 *
 * With any q and r = n - q * d, the quotient is q + r / d. The computed step is off from r / d by
 * its operands' errors and by four roundings, each counted twice below. If both ends of that
 * interval round alike, so does the truth. */
INLINE bool fine_quotient(Fine n, Fine d, double *quotient) {
  double q = n.high / d.high, inverse = 1 / fine_value(d);
  Fine r = fine_remainder(n, d, q);
  double step = fine_value(r) * inverse;
  double error_bound =
      4 * (r.error + fabs(step) * d.error) * fabs(inverse) + 8 * FINE_UNIT_ROUNDOFF * fabs(step);
  *quotient = q + (step + error_bound);
  return fine_settles(d, 4) & (*quotient == q + (step - error_bound)) & (fabs(inverse) > 0x1p-400);
}

#endif
