/* Stage three: wide integers with an exponent. They are exact for every finite double, and live in
 * a pool on the stack. A number is only as long as the spread of its inputs' exponents. */
#ifndef GEOM2D_EXACT_WIDE_H
#define GEOM2D_EXACT_WIDE_H

#include "fine.h"
#include "scaled.h"

/* Doubles span 2098 bits, so a term of degree k takes at most 68k limbs. No polynomial may pass the
 * sixth degree (see fine.h). The hungriest, crossings_apart, keeps terms whose degrees sum to under
 * 100. */
enum { LIMBS_PER_DEGREE = 68, MAX_DEGREE = 6, POOL_LIMBS = 7168 };

typedef struct {
  int used;
  uint32_t limbs[POOL_LIMBS];
} Pool;

/* sign * (the limbs, lowest first) * 2^(32 * exponent), with no zero limb at either end. */
typedef struct {
  const uint32_t *limbs;
  int count, exponent, sign;
  Pool *pool;
} Wide;

/* Where the next number's limbs go; it may take up to `count`. */
INLINE uint32_t *pool_next(Pool *pool, int count) {
  ASSERT(pool->used + count <= POOL_LIMBS);
  return pool->limbs + pool->used;
}

/* Takes the next `count` limbs of the pool, already written, as a number. */
INLINE Wide wide_claim(Pool *pool, int count, int exponent, int sign) {
  const uint32_t *limbs = pool->limbs + pool->used;
  while (count > 0 && limbs[count - 1] == 0) count--;
  pool->used += count;
  for (; count > 0 && limbs[0] == 0; count--, exponent++) limbs++;
  return (Wide){limbs, count, exponent, count ? sign : 0, pool};
}

static Wide wide_of(Pool *pool, double x) {
  uint64_t bits = bits_of(x), mantissa = bits & ((UINT64_C(1) << 52) - 1);
  int biased = (int)(bits >> 52 & 0x7ff);
  if (biased) mantissa |= UINT64_C(1) << 52;
  int position = (biased ? biased : 1) - 1075 + 34 * 32, shift = position % 32;
  uint32_t *limbs = pool_next(pool, 3);
  limbs[0] = (uint32_t)(mantissa << shift);
  limbs[1] = (uint32_t)(mantissa >> (32 - shift));
  limbs[2] = (uint32_t)(mantissa >> 32 >> (32 - shift));
  return wide_claim(pool, 3, position / 32 - 34, sign_of(x));
}

INLINE Wide wide_negated(Wide a) {
  a.sign = -a.sign;
  return a;
}

INLINE int64_t wide_limb(const Wide *a, int position) {
  int index = position - a->exponent;
  return index >= 0 && index < a->count ? a->limbs[index] : 0;
}

static Wide wide_add(Wide a, Wide b) {
  if (a.sign == 0 || b.sign == 0) return a.sign ? a : b;
  int low = a.exponent < b.exponent ? a.exponent : b.exponent;
  int a_top = a.exponent + a.count, b_top = b.exponent + b.count;
  int top = a_top > b_top ? a_top : b_top, sign = a.sign;
  if (a.sign != b.sign) { /* the result has the sign of the larger */
    while (top > low && wide_limb(&a, top - 1) == wide_limb(&b, top - 1)) top--;
    if (wide_limb(&a, top - 1) < wide_limb(&b, top - 1)) sign = b.sign;
  }
  uint32_t *limbs = pool_next(a.pool, top - low + 1);
  int64_t carry = 0, a_factor = a.sign == sign ? 1 : -1, b_factor = b.sign == sign ? 1 : -1;
  for (int i = low; i < top; i++) {
    int64_t sum = carry + a_factor * wide_limb(&a, i) + b_factor * wide_limb(&b, i);
    limbs[i - low] = (uint32_t)sum;
    carry = (sum - limbs[i - low]) / (INT64_C(1) << 32);
  }
  limbs[top - low] = (uint32_t)carry;
  return wide_claim(a.pool, top - low + 1, low, sign);
}

static Wide wide_difference(Pool *pool, double a, double b) {
  Fine exact = exact_sum(a, -b);
  return exact.low == 0 ? wide_of(pool, exact.high) : wide_add(wide_of(pool, a), wide_of(pool, -b));
}

static Wide wide_mul(Wide a, Wide b) {
  if (a.sign == 0 || b.sign == 0) return a.sign ? b : a;
  ASSERT(a.count + b.count <= MAX_DEGREE * LIMBS_PER_DEGREE);
  uint32_t *limbs = pool_next(a.pool, a.count + b.count);
  for (int i = 0; i < a.count; i++) {
    uint64_t carry = 0;
    for (int j = 0; j < b.count; j++) {
      carry += (uint64_t)a.limbs[i] * b.limbs[j] + (i ? limbs[i + j] : 0);
      limbs[i + j] = (uint32_t)carry;
      carry >>= 32;
    }
    limbs[i + b.count] = (uint32_t)carry;
  }
  return wide_claim(a.pool, a.count + b.count, a.exponent + b.exponent, a.sign * b.sign);
}

/* Copies a number into another pool, so that a long sum can reuse the old one. */
static Wide wide_moved(Wide a, Pool *pool) {
  memcpy(pool_next(pool, a.count), a.limbs, (size_t)a.count * sizeof *a.limbs);
  return wide_claim(pool, a.count, a.exponent, a.sign);
}

/* The value, to within 2^-52 of itself. */
static Scaled wide_scaled(Wide a) {
  int top = a.exponent + a.count;
  double leading = 0;
  for (int i = top - 1; i >= top - 3; i--) leading = leading * 0x1p32 + (double)wide_limb(&a, i);
  return (Scaled){a.sign * leading, a.sign ? 32 * (top - 3) : 0};
}

/* Whether n / d, both positive, rounds to more than the double with these bits. */
static bool rounds_above(Wide n, Wide d, uint64_t bits) {
  Pool *pool = n.pool;
  int used = pool->used;
  double q = double_from(bits), gap = q < DBL_MAX ? double_from(bits + 1) - q : 0x1p971;
  Wide below = wide_of(pool, q),
       twice_middle = wide_add(wide_add(below, below), wide_of(pool, gap));
  int side = wide_add(wide_add(n, n), wide_negated(wide_mul(twice_middle, d))).sign;
  pool->used = used;
  return side > 0 || (side == 0 && (bits & 1));
}

/* n / d, rounded to nearest with ties to even: an estimate, stepped until it is right. */
static double wide_quotient(Wide n, Wide d) {
  int sign = n.sign * d.sign;
  if (sign == 0) return 0;
  n.sign = d.sign = 1;
  uint64_t bits = bits_of(unscaled(scaled_div(wide_scaled(n), wide_scaled(d))));
  while (bits < bits_of(HUGE_VAL) && rounds_above(n, d, bits)) bits++;
  while (bits > 0 && !rounds_above(n, d, bits - 1)) bits--;
  return sign * double_from(bits);
}

#endif
