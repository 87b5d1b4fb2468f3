/* Stage three: wide integers with an exponent. They are exact for every finite double, and live in
 * a pool on the stack. A number is only as long as the spread of its inputs' exponents, but it is
 * given room for the widest spread. So a formula takes the same room on every input, and one run
 * with assertions on shows that it always fits. */
#ifndef GEOM2D_EXACT_WIDE_H
#define GEOM2D_EXACT_WIDE_H

#include "fine.h"
#include "scaled.h"

/* Doubles span 2098 bits, so a term of degree k takes at most 68k limbs. A formula keeps each of
 * its sums and differences, and the products of the sum in hand. The pool is the largest thing on
 * the C stack, so POOL_DEGREES is little more than the total of those in the hungriest formula. */
enum { LIMBS_PER_DEGREE = 68, POOL_DEGREES = 60 };
enum { POOL_LIMBS = POOL_DEGREES * LIMBS_PER_DEGREE };

typedef struct {
  int used;
  uint32_t limbs[POOL_LIMBS];
} Pool;

/* (The limbs, lowest first) * 2^(32 * exponent), with no zero limb at either end. */
typedef struct {
  const uint32_t *limbs;
  int count, exponent;
} Natural;

/* sign * size * factor. A product is kept as its two factors until it is used, so the usual one,
 * which is a term of a sum, takes no lasting room. In any other number `factor` has no limbs. */
typedef struct {
  Natural size, factor;
  int sign, degree;
  Pool *pool;
} Wide;

INLINE uint32_t *pool_take(Pool *pool, int count) {
  ASSERT(pool->used + count <= POOL_LIMBS);
  pool->used += count;
  return pool->limbs + pool->used - count;
}

INLINE Natural natural_trimmed(const uint32_t *limbs, int count, int exponent) {
  while (count > 0 && limbs[count - 1] == 0) count--;
  for (; count > 0 && limbs[0] == 0; count--, exponent++) limbs++;
  return (Natural){limbs, count, exponent};
}

INLINE int natural_top(Natural a) { return a.exponent + a.count; }

INLINE int64_t natural_limb(Natural a, int position) {
  int index = position - a.exponent;
  return index >= 0 && index < a.count ? a.limbs[index] : 0;
}

/* Long multiplication, into `limbs`. */
static Natural natural_product(Natural a, Natural b, uint32_t *limbs) {
  if (a.count == 0 || b.count == 0) return (Natural){limbs, 0, 0};
  for (int i = 0; i < a.count; i++) {
    uint64_t carry = 0;
    for (int j = 0; j < b.count; j++) {
      carry += (uint64_t)a.limbs[i] * b.limbs[j] + (i ? limbs[i + j] : 0);
      limbs[i + j] = (uint32_t)carry;
      carry >>= 32;
    }
    limbs[i + b.count] = (uint32_t)carry;
  }
  return natural_trimmed(limbs, a.count + b.count, a.exponent + b.exponent);
}

/* The absolute value. This is where a product is multiplied out, and takes room in `pool`. */
static Natural wide_size(const Wide *a, Pool *pool) {
  if (!a->factor.limbs) return a->size;
  ASSERT(a->size.count + a->factor.count <= a->degree * LIMBS_PER_DEGREE);
  return natural_product(a->size, a->factor, pool_take(pool, a->degree * LIMBS_PER_DEGREE));
}

static Wide wide_of(Pool *pool, double x) {
  uint64_t bits = bits_of(x), mantissa = bits & ((UINT64_C(1) << 52) - 1);
  int biased = (int)(bits >> 52 & 0x7ff);
  if (biased) mantissa |= UINT64_C(1) << 52;
  int position = (biased ? biased : 1) - 1075 + 34 * 32, shift = position % 32;
  uint32_t *limbs = pool_take(pool, 3);
  limbs[0] = (uint32_t)(mantissa << shift);
  limbs[1] = (uint32_t)(mantissa >> (32 - shift));
  limbs[2] = (uint32_t)(mantissa >> 32 >> (32 - shift));
  return (Wide){natural_trimmed(limbs, 3, position / 32 - 34), {NULL, 0, 0}, sign_of(x), 1, pool};
}

INLINE Wide wide_negated(Wide a) {
  a.sign = -a.sign;
  return a;
}

OUT_OF_LINE Wide wide_add(Wide a, Wide b) {
  Pool *pool = a.pool;
  int degree = a.degree > b.degree ? a.degree : b.degree;
  uint32_t *limbs = pool_take(pool, degree * LIMBS_PER_DEGREE);
  int used = pool->used;
  Natural x = wide_size(&a, pool), y = wide_size(&b, pool);
  if (a.sign == 0) x.exponent = y.exponent;
  if (b.sign == 0) y.exponent = x.exponent;
  int low = x.exponent < y.exponent ? x.exponent : y.exponent, sign = a.sign;
  int top = natural_top(x) > natural_top(y) ? natural_top(x) : natural_top(y);
  ASSERT(top - low < degree * LIMBS_PER_DEGREE);
  if (a.sign != b.sign) { /* the result has the sign of the larger */
    while (top > low && natural_limb(x, top - 1) == natural_limb(y, top - 1)) top--;
    if (natural_limb(x, top - 1) < natural_limb(y, top - 1)) sign = b.sign;
  }
  int64_t carry = 0, x_factor = a.sign == sign ? 1 : -1, y_factor = b.sign == sign ? 1 : -1;
  for (int i = low; i < top; i++) {
    int64_t sum = carry + x_factor * natural_limb(x, i) + y_factor * natural_limb(y, i);
    limbs[i - low] = (uint32_t)sum;
    carry = (sum - limbs[i - low]) / (INT64_C(1) << 32);
  }
  limbs[top - low] = (uint32_t)carry;
  pool->used = used;
  Natural size = natural_trimmed(limbs, top - low + 1, low);
  return (Wide){size, {NULL, 0, 0}, size.count ? sign : 0, degree, pool};
}

OUT_OF_LINE Wide wide_difference(Pool *pool, double a, double b) {
  Fine exact = exact_sum(a, -b);
  if (exact.low != 0) return wide_add(wide_of(pool, a), wide_of(pool, -b));
  pool_take(pool, LIMBS_PER_DEGREE + 3); /* so that both ways take the same room */
  return wide_of(pool, exact.high);
}

OUT_OF_LINE Wide wide_mul(Wide a, Wide b) {
  Natural size = wide_size(&a, a.pool), factor = wide_size(&b, a.pool);
  return (Wide){size, factor, a.sign * b.sign, a.degree + b.degree, a.pool};
}

/* Room for a running total. A long sum takes its stores first, and after each term copies the
 * totals into them and gives back the rest of the pool. */
typedef struct {
  uint32_t *limbs;
  int degree;
} WideStore;

INLINE WideStore wide_store(Pool *pool, int degree) {
  return (WideStore){pool_take(pool, degree * LIMBS_PER_DEGREE), degree};
}

INLINE Wide wide_stored(Wide a, WideStore store) {
  ASSERT(a.degree <= store.degree);
  Natural size = wide_size(&a, a.pool);
  size.limbs = memmove(store.limbs, size.limbs, (size_t)size.count * sizeof *size.limbs);
  return (Wide){size, {NULL, 0, 0}, a.sign, a.degree, a.pool};
}

/* The value, to within 2^-52 of itself. */
static Scaled wide_scaled(Wide a) {
  Natural size = wide_size(&a, a.pool);
  int top = natural_top(size);
  double leading = 0;
  for (int i = top - 1; i >= top - 3; i--)
    leading = leading * 0x1p32 + (double)natural_limb(size, i);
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
