/* A double with an exponent of its own, so that lengths and ratios of polynomials neither overflow
 * nor underflow on the way to a result. At ordinary sizes the exponent stays 0. */
#ifndef GEOM2D_EXACT_SCALED_H
#define GEOM2D_EXACT_SCALED_H

#include "../base/vec.h"

/* The number value * 2^exponent. A new value is 0, or between 2^-160 and 2^160 in size. That leaves
 * room to multiply and divide five of them unchecked, and no formula here takes more. */
typedef struct {
  double value;
  int exponent;
} Scaled;

/* The number value * 2^exponent, with its value brought to between 1/2 and 1 in size. */
OUT_OF_LINE Scaled scaled_rebalanced(double value, int exponent) {
  int shift;
  value = frexp(value, &shift);
  return (Scaled){value, exponent + shift};
}

/* Whether a double may be the value of a new Scaled as it is. */
INLINE bool is_moderate(double x) { return !is_tiny(x, 0x1p-160) & (fabs(x) < 0x1p160); }
INLINE Scaled scaled(double x) {
  return LIKELY(is_moderate(x)) ? (Scaled){x, 0} : scaled_rebalanced(x, 0);
}
INLINE Scaled scaled_negated(Scaled a) { return (Scaled){-a.value, a.exponent}; }
INLINE Scaled scaled_abs(Scaled a) { return (Scaled){fabs(a.value), a.exponent}; }

INLINE Scaled scaled_sqrt(Scaled a) {
  int odd = a.exponent & 1;
  return (Scaled){square_root(odd ? 2 * a.value : a.value), (a.exponent - odd) / 2};
}

INLINE Scaled scaled_mul(Scaled a, Scaled b) {
  return (Scaled){a.value * b.value, a.exponent + b.exponent};
}

INLINE Scaled scaled_div(Scaled a, Scaled b) {
  return (Scaled){a.value / b.value, a.exponent - b.exponent};
}

OUT_OF_LINE Scaled scaled_add_unlike(Scaled a, Scaled b) {
  if (a.value == 0 || b.value == 0) return a.value == 0 ? b : a;
  int top = a.exponent > b.exponent ? a.exponent : b.exponent;
  return scaled_rebalanced(ldexp(a.value, a.exponent - top) + ldexp(b.value, b.exponent - top),
                           top);
}

INLINE Scaled scaled_add(Scaled a, Scaled b) {
  if (LIKELY(a.exponent == b.exponent)) return (Scaled){a.value + b.value, a.exponent};
  return scaled_add_unlike(a, b);
}

OUT_OF_LINE Scaled extreme_difference(double a, double b) {
  return fabs(a - b) <= DBL_MAX ? scaled_rebalanced(a - b, 0) : scaled_rebalanced(a / 2 - b / 2, 1);
}

INLINE Scaled scaled_difference(double a, double b) {
  return LIKELY(is_moderate(a - b)) ? (Scaled){a - b, 0} : extreme_difference(a, b);
}

INLINE double unscaled(Scaled a) {
  return LIKELY(a.exponent == 0) ? a.value : ldexp(a.value, a.exponent);
}

OUT_OF_LINE double extreme_signed(Scaled a) {
  return sign_of(a.value) * greater(fabs(unscaled(a)), SMALLEST);
}

/* As unscaled, but what is not zero never rounds to zero. */
INLINE double unscaled_signed(Scaled a) {
  return LIKELY(a.exponent == 0) ? a.value : extreme_signed(a);
}

typedef struct {
  Scaled x, y;
} ScaledVec;

INLINE ScaledVec scaled_span(Span s) {
  return (ScaledVec){scaled_difference(s.to.x, s.from.x), scaled_difference(s.to.y, s.from.y)};
}

OUT_OF_LINE Vec extreme_point_off(Vec origin, Vec from, Vec to, Scaled along, Scaled left,
                                  Scaled divisor) {
  ScaledVec u = scaled_span(span(from, to));
  Scaled x = scaled_add(scaled_mul(along, u.x), scaled_negated(scaled_mul(left, u.y)));
  Scaled y = scaled_add(scaled_mul(along, u.y), scaled_mul(left, u.x));
  return vec(unscaled(scaled_add(scaled(origin.x), scaled_div(x, divisor))),
             unscaled(scaled_add(scaled(origin.y), scaled_div(y, divisor))));
}

/* The point `origin + (along * u + left * (u turned left)) / divisor`. Dividing last makes a
 * whole-numbered answer to a whole-numbered question come out whole. */
INLINE Vec point_off(Vec origin, Span u, Scaled along, Scaled left, Scaled divisor) {
  Vec v = span_vec(u);
  if (!LIKELY(!(along.exponent | left.exponent | divisor.exponent) && is_moderate(vec_max_norm(v))))
    return extreme_point_off(origin, u.from, u.to, along, left, divisor);
  v = vec_step(vec_times(v, along.value), vec_left(v), left.value);
  return vec(origin.x + v.x / divisor.value, origin.y + v.y / divisor.value);
}

OUT_OF_LINE Scaled extreme_length2(Vec from, Vec to) {
  ScaledVec u = scaled_span(span(from, to));
  Scaled sum = scaled_add(scaled_mul(u.x, u.x), scaled_mul(u.y, u.y));
  return scaled_rebalanced(sum.value, sum.exponent);
}

INLINE Scaled span_length2(Span s) {
  double plain = vec_dot(span_vec(s), span_vec(s));
  return LIKELY(plain > 0x1p-160 && plain < 0x1p160) ? (Scaled){plain, 0}
                                                     : extreme_length2(s.from, s.to);
}

INLINE Scaled span_length(Span s) { return scaled_sqrt(span_length2(s)); }

/* A sum of squares between these two has lost nothing to underflow or to overflow. */
#define LEAST_PLAIN_SQUARE 0x1p-900
#define GREATEST_PLAIN_SQUARE 0x1p900

/* It takes no Vec, since GCC would store that on the stack in the caller's quick path too. */
OUT_OF_LINE double extreme_length_times(double x1, double y1, double x2, double y2, double factor) {
  Span s = span(vec(x1, y1), vec(x2, y2));
  return span_is_zero(s) ? 0 : unscaled(scaled_mul(span_length(s), scaled(factor)));
}

/* A span's length as a double, times a power of two that may keep it in range. */
ALWAYS_INLINE double span_length_times(Span s, double factor) {
  double square = vec_dot(span_vec(s), span_vec(s));
  if (LIKELY(square > LEAST_PLAIN_SQUARE && square < GREATEST_PLAIN_SQUARE))
    return square_root(square) * factor;
  return extreme_length_times(s.from.x, s.from.y, s.to.x, s.to.y, factor);
}

INLINE double vec_length(Vec v) { return span_length_times(span_of(v), 1); }

/* span_unit, for a loop in which each root and quotient should overlap the next. */
ALWAYS_INLINE Vec span_unit_in_loop(Span s) {
  Scaled length = span_length(s);
  Vec v = span_vec(s);
  if (LIKELY(length.exponent == 0)) return vec(v.x / length.value, v.y / length.value);
  return extreme_point_off(vec(0, 0), s.from, s.to, scaled(1), scaled(0), length);
}

/* Two points travel in registers, as a span does not. */
OUT_OF_LINE Vec unit_from_to(Vec from, Vec to) { return span_unit_in_loop(span(from, to)); }

/* The unit vector along a span that is not zero. */
INLINE Vec span_unit(Span s) { return unit_from_to(s.from, s.to); }

#endif
