/* Two doubles side by side, in one of the compiler's vectors if it has them. Every processor that
 * has vectors has this width, so none is chosen at run time, and these inline anywhere. Each lane
 * is rounded just as a lone double is. */
#ifndef GEOM2D_BASE_DOUBLES_H
#define GEOM2D_BASE_DOUBLES_H

#include "vec.h"

/* A tag is a small number that stands in the last bits of a double. The greatest of some tagged
 * doubles then tells which one it was, with no branch. Tagging changes one by 2^-46 of itself. */
enum { TAG_COUNT = 64 };

#if HAS_GNU_C && !(defined(GEOM2D_MAX_LANES) && GEOM2D_MAX_LANES == 1)
typedef double Doubles __attribute__((vector_size(16)));
typedef uint64_t DoubleBits __attribute__((vector_size(16)));

ALWAYS_INLINE double lane_of(Doubles v, int i) { return v[i]; }
#define LANEWISE(a, operator, b) ((a) operator(b))

ALWAYS_INLINE Doubles doubles_abs(Doubles v) { return (Doubles)((DoubleBits)v & INT64_MAX); }
#define BITWISE(a, operator, b) ((Doubles)((DoubleBits)(a) operator(DoubleBits)(b)))

/* 1 in each lane where a is less than b, and 0 in the others. */
ALWAYS_INLINE Doubles doubles_less(Doubles a, Doubles b) {
  return BITWISE(a < b, &, ((Doubles){1, 1}));
}

/* Lanes i and j of four: a's, and then b's. */
#ifdef __clang__
#define DOUBLES_PICK(a, b, i, j) __builtin_shufflevector(a, b, i, j)
#else
#define DOUBLES_PICK(a, b, i, j) __builtin_shuffle(a, b, (DoubleBits){i, j})
#endif

#ifdef __SSE2__
ALWAYS_INLINE Doubles doubles_min(Doubles a, Doubles b) { return __builtin_ia32_minpd(a, b); }
ALWAYS_INLINE Doubles doubles_max(Doubles a, Doubles b) { return __builtin_ia32_maxpd(a, b); }
#else
ALWAYS_INLINE Doubles doubles_select(DoubleBits where, Doubles a, Doubles b) {
  return (Doubles)(((DoubleBits)a & where) | ((DoubleBits)b & ~where));
}
ALWAYS_INLINE Doubles doubles_min(Doubles a, Doubles b) {
  return doubles_select((DoubleBits)(a < b), a, b);
}
ALWAYS_INLINE Doubles doubles_max(Doubles a, Doubles b) {
  return doubles_select((DoubleBits)(a > b), a, b);
}
#endif

typedef DoubleBits Tags;

ALWAYS_INLINE Tags tags_after(Tags tags) { return tags + 2; }
ALWAYS_INLINE Doubles doubles_tagged(Doubles v, Tags tags) {
  return (Doubles)(((DoubleBits)v & ~(uint64_t)(TAG_COUNT - 1)) | tags);
}
#else
typedef Vec Doubles;

ALWAYS_INLINE double lane_of(Doubles v, int i) { return i ? v.y : v.x; }
#define LANEWISE(a, operator, b) vec((a).x operator(b).x, (a).y operator(b).y)

ALWAYS_INLINE Doubles doubles_abs(Doubles v) { return vec(fabs(v.x), fabs(v.y)); }
#define BITWISE(a, operator, b)                                                                    \
  vec(double_from(bits_of((a).x) operator bits_of((b).x)),                                         \
      double_from(bits_of((a).y) operator bits_of((b).y)))
ALWAYS_INLINE Doubles doubles_less(Doubles a, Doubles b) { return LANEWISE(a, <, b); }
#define DOUBLES_PICK(a, b, i, j)                                                                   \
  vec(lane_of((i) < 2 ? (a) : (b), (i) % 2), lane_of((j) < 2 ? (a) : (b), (j) % 2))
ALWAYS_INLINE Doubles doubles_min(Doubles a, Doubles b) {
  return vec(lesser(a.x, b.x), lesser(a.y, b.y));
}
ALWAYS_INLINE Doubles doubles_max(Doubles a, Doubles b) {
  return vec(greater(a.x, b.x), greater(a.y, b.y));
}

typedef struct {
  uint64_t first, second;
} Tags;

ALWAYS_INLINE Tags tags_after(Tags tags) { return (Tags){tags.first + 2, tags.second + 2}; }
ALWAYS_INLINE Doubles doubles_tagged(Doubles v, Tags tags) {
  return vec(double_from((bits_of(v.x) & ~(uint64_t)(TAG_COUNT - 1)) | tags.first),
             double_from((bits_of(v.y) & ~(uint64_t)(TAG_COUNT - 1)) | tags.second));
}
#endif

ALWAYS_INLINE Doubles doubles(double first, double second) { return (Doubles){first, second}; }
ALWAYS_INLINE Doubles doubles_splat(double x) { return doubles(x, x); }
ALWAYS_INLINE Doubles doubles_swapped(Doubles v) { return DOUBLES_PICK(v, v, 1, 0); }
ALWAYS_INLINE Doubles doubles_add(Doubles a, Doubles b) { return LANEWISE(a, +, b); }
ALWAYS_INLINE Doubles doubles_sub(Doubles a, Doubles b) { return LANEWISE(a, -, b); }
ALWAYS_INLINE Doubles doubles_mul(Doubles a, Doubles b) { return LANEWISE(a, *, b); }
ALWAYS_INLINE Doubles doubles_div(Doubles a, Doubles b) { return LANEWISE(a, /, b); }
ALWAYS_INLINE Doubles doubles_and(Doubles a, Doubles b) { return BITWISE(a, &, b); }
ALWAYS_INLINE Doubles doubles_xor(Doubles a, Doubles b) { return BITWISE(a, ^, b); }
#undef BITWISE
#undef LANEWISE

ALWAYS_INLINE double sum_of_lanes(Doubles v) { return lane_of(v, 0) + lane_of(v, 1); }
/* Of two vectors, each with its x and y in the lanes. */
ALWAYS_INLINE double doubles_dot(Doubles a, Doubles b) { return sum_of_lanes(doubles_mul(a, b)); }
ALWAYS_INLINE double doubles_cross(Doubles a, Doubles b) {
  Doubles products = doubles_mul(a, doubles_swapped(b));
  return lane_of(products, 0) - lane_of(products, 1);
}

ALWAYS_INLINE double least_lane(Doubles v) { return lesser(lane_of(v, 0), lane_of(v, 1)); }
ALWAYS_INLINE double greatest_lane(Doubles v) { return greater(lane_of(v, 0), lane_of(v, 1)); }

/* As lesser and greater, but a compiler cannot turn them into branches. They are for toss-ups. */
ALWAYS_INLINE double minimum(double a, double b) {
  return lane_of(doubles_min(doubles_splat(a), doubles_splat(b)), 0);
}
ALWAYS_INLINE double maximum(double a, double b) {
  return lane_of(doubles_max(doubles_splat(a), doubles_splat(b)), 0);
}
ALWAYS_INLINE double positive(double x) { return maximum(x, 0); }

ALWAYS_INLINE Tags tags_from(uint32_t first) { return (Tags){first, (uint64_t)first + 1}; }
ALWAYS_INLINE uint32_t tag_of(double tagged) { return bits_of(tagged) & (TAG_COUNT - 1); }

/* A Vec is read and written whole: a load waits long for two smaller stores. */
ALWAYS_INLINE Doubles doubles_load(const Vec *from) {
  Doubles v;
  memcpy(&v, from, sizeof v);
  return v;
}

ALWAYS_INLINE void doubles_store(Vec *to, Doubles v) { memcpy(to, &v, sizeof v); }

/* Rounds four doubles to floats. */
ALWAYS_INLINE void doubles_to_floats(float *to, Doubles a, Doubles b) {
#if defined(__SSE2__) && HAS_GNU_C && !(defined(GEOM2D_MAX_LANES) && GEOM2D_MAX_LANES == 1)
  Doubles both = {((Doubles)__builtin_ia32_cvtpd2ps(a))[0],
                  ((Doubles)__builtin_ia32_cvtpd2ps(b))[0]};
  memcpy(to, &both, sizeof both);
#else
  for (int i = 0; i < 2; i++) {
    to[i] = (float)lane_of(a, i);
    to[i + 2] = (float)lane_of(b, i);
  }
#endif
}

/* Two vectors a and b, as (a.x, b.y) and (a.y, b.x). Their dot products with a third then need that
 * one only as it is and swapped, which takes one shuffle. */
typedef struct {
  Doubles straight, crossed;
} VecPair;

ALWAYS_INLINE VecPair pair_load(const Vec *from) {
  Doubles a = doubles_load(from), b = doubles_load(from + 1);
  return (VecPair){DOUBLES_PICK(a, b, 0, 3), DOUBLES_PICK(a, b, 1, 2)};
}

/* The dot product of each with a vector, and of each with its like in another pair. */
ALWAYS_INLINE Doubles pair_dot(VecPair pair, Doubles v) {
  return doubles_add(doubles_mul(pair.straight, v), doubles_mul(pair.crossed, doubles_swapped(v)));
}

ALWAYS_INLINE Doubles pairs_dot(VecPair a, VecPair b) {
  return doubles_add(doubles_mul(a.straight, b.straight), doubles_mul(a.crossed, b.crossed));
}

#endif
