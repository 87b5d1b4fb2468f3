/* A double with an exponent of its own, so that lengths and ratios of polynomials neither overflow
 * nor underflow on the way to a result. At ordinary sizes the exponent stays 0. */
#pragma once
#include "../plane.h"

/* The number value * 2^exponent. The value is 0, or between 2^-400 and 2^400 in size. */
typedef struct {
  double value;
  int exponent;
} Scaled;

OUT_OF_LINE Scaled scaled_rebalanced(double value, int exponent) {
  int shift;
  value = frexp(value, &shift);
  return (Scaled){value, exponent + shift};
}

INLINE Scaled scaled_with(double value, int exponent) {
  if (LIKELY(!is_tiny(value, 0x1p-400) & (fabs(value) < 0x1p400))) return (Scaled){value, exponent};
  return scaled_rebalanced(value, exponent);
}

INLINE Scaled scaled(double value) { return scaled_with(value, 0); }
INLINE Scaled scaled_negated(Scaled a) { return (Scaled){-a.value, a.exponent}; }
INLINE Scaled scaled_abs(Scaled a) { return (Scaled){fabs(a.value), a.exponent}; }

INLINE Scaled scaled_sqrt(Scaled a) {
  int odd = a.exponent & 1;
  return (Scaled){sqrt(odd ? 2 * a.value : a.value), (a.exponent - odd) / 2};
}

INLINE Scaled scaled_mul(Scaled a, Scaled b) {
  return scaled_with(a.value * b.value, a.exponent + b.exponent);
}

INLINE Scaled scaled_div(Scaled a, Scaled b) {
  return scaled_with(a.value / b.value, a.exponent - b.exponent);
}

OUT_OF_LINE Scaled scaled_add_unlike(Scaled a, Scaled b) {
  if (a.value == 0 || b.value == 0) return a.value == 0 ? b : a;
  int top = a.exponent > b.exponent ? a.exponent : b.exponent;
  return scaled_with(ldexp(a.value, a.exponent - top) + ldexp(b.value, b.exponent - top), top);
}

INLINE Scaled scaled_add(Scaled a, Scaled b) {
  if (LIKELY(a.exponent == b.exponent)) return scaled_with(a.value + b.value, a.exponent);
  return scaled_add_unlike(a, b);
}

INLINE Scaled scaled_difference(double a, double b) {
  if (LIKELY(fabs(a - b) <= DBL_MAX)) return scaled(a - b);
  return scaled_rebalanced(a / 2 - b / 2, 1);
}

INLINE double unscaled(Scaled a) {
  return LIKELY(a.exponent == 0) ? a.value : ldexp(a.value, a.exponent);
}

/* As unscaled, but what is not zero never rounds to zero. */
INLINE double unscaled_signed(Scaled a) {
  if (LIKELY(a.exponent == 0)) return a.value;
  return sign_of(a.value) * greater(fabs(unscaled(a)), SMALLEST);
}

typedef struct {
  Scaled x, y;
} ScaledVec;

INLINE ScaledVec scaled_span(Span s) {
  return (ScaledVec){scaled_difference(s.to.x, s.from.x), scaled_difference(s.to.y, s.from.y)};
}

/* The point `origin + (along * u + left * (u turned left)) / divisor`. Dividing last makes a
 * whole-numbered answer to a whole-numbered question come out whole. */
static Vec point_off(Vec origin, Span span_u, Scaled along, Scaled left, Scaled divisor) {
  ScaledVec u = scaled_span(span_u);
  Scaled x = scaled_add(scaled_mul(along, u.x), scaled_negated(scaled_mul(left, u.y)));
  Scaled y = scaled_add(scaled_mul(along, u.y), scaled_mul(left, u.x));
  return vec(unscaled(scaled_add(scaled(origin.x), scaled_div(x, divisor))),
             unscaled(scaled_add(scaled(origin.y), scaled_div(y, divisor))));
}

INLINE Scaled span_length2(Span s) {
  Vec v = span_vec(s);
  double plain = vec_dot(v, v);
  if (LIKELY((plain > 0x1p-400) & (plain < 0x1p400))) return (Scaled){plain, 0};
  ScaledVec u = scaled_span(s);
  return scaled_add(scaled_mul(u.x, u.x), scaled_mul(u.y, u.y));
}

INLINE Scaled span_length(Span s) { return scaled_sqrt(span_length2(s)); }

/* The unit vector along a span that is not zero. */
INLINE Vec span_unit(Span s) {
  Scaled length = span_length(s);
  Vec v = span_vec(s);
  if (LIKELY(length.exponent == 0)) return vec(v.x / length.value, v.y / length.value);
  ScaledVec u = scaled_span(s);
  return vec(unscaled(scaled_div(u.x, length)), unscaled(scaled_div(u.y, length)));
}
