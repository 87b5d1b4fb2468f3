#include "angle.h"

#include "../exact/fine.h"

/* An angle as 0 to 3 quarter turns and a rest of at most an eighth of a turn either way, which has
 * some 75 correct bits. Whole turns are left out. */
typedef struct {
  unsigned quarters;
  Fine rest;
} ReducedAngle;

/* 2 / pi * 2^place, rounded down, modulo 2^32. */
static uint32_t two_over_pi_at(int place) {
  static const uint32_t digits[] = {
      0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
      0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c,
      0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4,
      0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf,
      0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea,
      0x6bfb5fb1, 0x1f8d5d08, 0x56033046};
  if (place < 0) return 0;
  size_t word = (size_t)place / 32;
  ASSERT(word + 1 < sizeof digits / sizeof *digits);
  return (uint32_t)(((uint64_t)digits[word] << 32 | digits[word + 1]) >> (32 - place % 32));
}

/* Payne and Hanek's reduction, for an angle that is not negative. The angle is a whole number of 53
 * bits times a power of two, and is multiplied by 2 / pi in fixed point. Only a window of 192 bits
 * of that constant matters: those before it give whole turns, and those after it less than 2^-137
 * of a quarter turn. No double is nearer than 2^-62 to a multiple of a quarter turn. */
static ReducedAngle reduce_angle(double angle) {
  enum { WORDS = 6, POINT = 32 * WORDS - 2 };
  if (angle <= QUARTER_TURN / 2) return (ReducedAngle){0, {angle, 0, 0}};
  uint64_t bits = bits_of(angle), low = (uint32_t)bits, high = (bits >> 32 & 0xfffff) | 0x100000;
  int exponent = (int)(bits >> 52) - 1075;
  uint32_t words[WORDS]; /* of the product, lowest first */
  uint64_t carry = 0;
  for (int i = 0; i < WORDS; i++) {
    uint64_t digit = two_over_pi_at(exponent + POINT - 32 * i), sum = low * digit + (uint32_t)carry;
    words[i] = (uint32_t)sum;
    carry = (carry >> 32) + (sum >> 32) + high * digit;
  }
  double unit = 0x1p-30, top = words[WORDS - 1] * unit, quarters = floor(top + 0.5);
  Fine share = {top - quarters, 0, 0};
  for (int i = WORDS - 2; i >= 0; i--) {
    unit *= 0x1p-32;
    share = fine_add(share, (Fine){words[i] * unit, 0, 0});
  }
  Fine rest = fine_mul(share, (Fine){QUARTER_TURN, 0x1.1a62633145c07p-54, 0});
  return (ReducedAngle){(unsigned)quarters % 4, exact_sum(rest.high, rest.low)};
}

/* 1 / first! - square / (first + 2)! + square^2 / (first + 4)! and so on: the tail of Taylor's
 * series for the sine or the cosine. Up to an eighth of a turn, what is left out is below 2^-63. */
static double taylor_tail(double square, int first) {
  static const double inverse_factorials[] = {1,
                                              1,
                                              1. / 2,
                                              1. / 6,
                                              1. / 24,
                                              1. / 120,
                                              1. / 720,
                                              1. / 5040,
                                              1. / 40320,
                                              1. / 362880,
                                              1. / 3628800,
                                              1. / 39916800,
                                              1. / 479001600,
                                              1. / 6227020800.,
                                              1. / 87178291200.,
                                              1. / 1307674368000.,
                                              1. / 20922789888000.,
                                              1. / 355687428096000.,
                                              1. / 6402373705728000.};
  double sum = 0;
  for (int n = 18 - first % 2; n >= first; n -= 2) sum = inverse_factorials[n] - square * sum;
  return sum;
}

/* The leading terms, x and 1 - x^2 / 2, are kept exact until the last addition, which errs by half
 * a unit. The rest is under an eighth of the result, so its few roundings add less than that. */
static Vec unit_near_axis(Fine angle) {
  double x = angle.high;
  Fine square = exact_product(x, x), lead = exact_sum(1, -square.high / 2);
  double z = square.high;
  double cosine_rest = z * z * taylor_tail(z, 4) - (square.low / 2 + x * angle.low);
  double sine_rest = angle.low * lead.high - x * z * taylor_tail(z, 3);
  return vec(lead.high + (lead.low + cosine_rest), x + sine_rest);
}

INTERNAL Vec unit_at_angle(double angle) {
  ASSERT(fabs(angle) <= DBL_MAX);
  ReducedAngle reduced = reduce_angle(fabs(angle));
  Vec unit = unit_near_axis(reduced.rest);
  for (unsigned i = 0; i < reduced.quarters; i++) unit = vec_left(unit);
  return vec(unit.x, angle < 0 ? -unit.y : unit.y);
}
