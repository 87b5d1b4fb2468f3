/* Stage two: pairs of doubles, about 106 bits, with a running bound on what was lost. When nothing
 * was lost the bound is 0 and the value is exact, which settles the zeros of whole-numbered scenes.
 *
 * Nothing here can underflow: an input that is not zero and is below 2^-90 gets an infinite error.
 * The others are multiples of 2^-142, so every term of degree 6 or less is a multiple of 2^-852.
 * An overflow makes the error NaN, and no comparison with that succeeds. */
#pragma once
#include "../platform.h"

/* The truth is within `error` of high + low, and |low| <= 2^-53 * |high|. The error is itself
 * rounded a few dozen times, so its readers double it. */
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
INLINE Fine exact_product(double a, double b) {
  double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, high = a * b;
  return (Fine){high, a1 * b1 - high + a1 * b2 + a2 * b1 + a2 * b2, 0};
}

INLINE Fine fine_of(double x) { return (Fine){x, 0, is_tiny(x, 0x1p-90) ? HUGE_VAL : 0}; }
INLINE Fine fine_negated(Fine a) { return (Fine){-a.high, -a.low, a.error}; }

INLINE Fine fine_difference(double a, double b) {
  Fine result = exact_sum(a, -b);
  if (!LIKELY(!is_tiny(a, 0x1p-90) && !is_tiny(b, 0x1p-90))) result.error = HUGE_VAL;
  return result;
}

/* The two parts that do not fit in the result are known exactly, and become error. */
INLINE Fine fine_add(Fine a, Fine b) {
  Fine highs = exact_sum(a.high, b.high), lows = exact_sum(a.low, b.low);
  Fine rest = exact_sum(highs.low, lows.high), result = exact_sum(highs.high, rest.high);
  result.error = a.error + b.error + (fabs(lows.low) + fabs(rest.low));
  return result;
}

#define FINE_ROUNDING 0x1p-53

/* With m = |mixed1| + |mixed2| and u = 2^-53: rounding the two mixed products loses u * m, adding
 * them u * m, and leaving out low * low at most u * m. Adding them to the exact product's low part
 * loses u * |rest|, or nothing if m is 0. The operands' errors are multiplied out in full. */
INLINE Fine fine_mul(Fine a, Fine b) {
  Fine highs = exact_product(a.high, b.high);
  double mixed1 = a.high * b.low, mixed2 = a.low * b.high, m = fabs(mixed1) + fabs(mixed2);
  double rest = highs.low + (mixed1 + mixed2), high = highs.high + rest;
  double lost = 3 * FINE_ROUNDING * m + lesser(m, FINE_ROUNDING * fabs(rest));
  double carried = a.error * (fabs(b.high) + b.error) + b.error * fabs(a.high);
  return (Fine){high, rest - (high - highs.high), lost + carried};
}

/* Whether the value is exact, or exceeds its error bound `margin` times over. */
INLINE bool fine_settles(Fine a, double margin) { return fabs(a.high) >= 2 * margin * a.error; }

/* Finds n / d correctly rounded, unless it lies too near the middle between two doubles.
 *
 * With q near the quotient and r = n - q * d, the quotient is q + r / d. The step r.high / d.high
 * is off from r / d by its operands' errors and by three roundings, each counted at least twice
 * below. If both ends of that interval round alike, so does the truth. */
INLINE bool fine_quotient(Fine n, Fine d, double *quotient) {
  double q = n.high / d.high;
  Fine r = fine_add(n, fine_negated(fine_mul(fine_of(q), d)));
  double step = r.high / d.high;
  double doubt =
      4 * (r.error + fabs(step) * d.error) / fabs(d.high) + 8 * FINE_ROUNDING * fabs(step);
  *quotient = q + (step + doubt);
  return fine_settles(d, 4) & (*quotient == q + (step - doubt)) & ((q != 0) | (n.high == 0));
}
