/* The few vector operations that the kernels use, for the width LANES. widths.h includes this file
 * once for each width, having defined LANES, TARGET and K(name). One lane is plain C. */

#define Floats K(Floats)
#define Words K(Words)
#define LaneMask K(LaneMask)
#define VECTOR ALWAYS_INLINE TARGET

#if LANES == 1
typedef float Floats;
typedef uint32_t Words;
#define WHERE(comparison) (0u - (comparison))
#else
typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef uint32_t Words __attribute__((vector_size(4 * LANES)));
#define WHERE(comparison) ((Words)(comparison))
#endif

VECTOR Floats K(floats)(const void *from) {
  Floats v;
  memcpy(&v, from, sizeof v);
  return v;
}

VECTOR Words K(words)(const void *from) {
  Words v;
  memcpy(&v, from, sizeof v);
  return v;
}

VECTOR Words K(as_words)(Floats v) { return K(words)(&v); }
VECTOR Floats K(as_floats)(Words v) { return K(floats)(&v); }
VECTOR Floats K(splat)(float x) { return x - (Floats){0}; }
VECTOR Words K(select)(Words where, Words a, Words b) { return (a & where) | (b & ~where); }

VECTOR Floats K(abs)(Floats v) { return K(as_floats)(K(as_words)(v) & INT32_MAX); }

VECTOR Words K(lane_numbers)(unsigned first) {
#if LANES == 1
  return first;
#elif LANES == 4
  return (Words){0, 1, 2, 3} + first;
#elif LANES == 8
  return (Words){0, 1, 2, 3, 4, 5, 6, 7} + first;
#else
  return (Words){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} + first;
#endif
}

/* Lane i gets lane i ^ distance. */
VECTOR Words K(swapped)(Words v, unsigned distance) {
#if LANES == 1
  (void)distance;
  return v;
#elif defined(__clang__)
  Words result = v;
  for (unsigned i = 0; i < LANES; i++) result[i] = v[i ^ distance];
  return result;
#else
  return __builtin_shuffle(v, K(lane_numbers)(0) ^ distance);
#endif
}

/* Combines all lanes of a Words into each of them. Four at a time, the shuffles run side by side.
 */
#define FOLD_FOUR(combine, v, distance)                                                            \
  combine(combine(v, K(swapped)(v, distance)),                                                     \
          combine(K(swapped)(v, 2 * (distance)), K(swapped)(v, 3 * (distance))))
#define FOLD(combine, v)                                                                           \
  do {                                                                                             \
    if (LANES == 16) (v) = FOLD_FOUR(combine, v, 4);                                               \
    if (LANES == 8) (v) = combine(v, K(swapped)(v, 4));                                            \
    if (LANES > 1) (v) = FOLD_FOUR(combine, v, 1);                                                 \
  } while (0)

VECTOR uint32_t K(first)(Words v) {
  uint32_t first;
  memcpy(&first, &v, sizeof first);
  return first;
}

VECTOR Words K(either)(Words a, Words b) { return a | b; }

/* x86 has an instruction for each of the next four, which compilers do not find by themselves.
 * min and max give their second operand if either is NaN. */
#if LANES > 1 && defined(__x86_64__)
#define X86(name) JOIN(JOIN(X86_PREFIX, name), ps)
VECTOR Floats K(min)(Floats a, Floats b) { return X86(min)(a, b); }
VECTOR Floats K(max)(Floats a, Floats b) { return X86(max)(a, b); }
#else
VECTOR Floats K(min)(Floats a, Floats b) {
  return K(as_floats)(K(select)(WHERE(a < b), K(as_words)(a), K(as_words)(b)));
}
VECTOR Floats K(max)(Floats a, Floats b) {
  return K(as_floats)(K(select)(WHERE(a > b), K(as_words)(a), K(as_words)(b)));
}
#endif

VECTOR Words K(least)(Words a, Words b) {
#if LANES == 16
  return (Words)_mm512_min_epu32((__m512i)a, (__m512i)b);
#elif LANES == 8
  return (Words)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
  return K(select)(WHERE(a < b), a, b);
#endif
}

/* A bit for each lane that is all ones. */
VECTOR unsigned K(bits)(Words where) {
#if LANES == 16
  return _mm512_movepi32_mask((__m512i)where);
#elif defined(X86)
  return (unsigned)X86(movemask)((Floats)where);
#else
  Words bits = where & (((Words){0} + 1) << K(lane_numbers)(0));
  FOLD(K(either), bits);
  return K(first)(bits);
#endif
}

/* A LaneMask holds a comparison's outcome for each lane, and combines with &. AVX-512 has registers
 * for just that, but compilers take a WHERE through a vector and back. or_all_ones keeps the lanes
 * for which a mask holds, and sets every bit of the others. */
#if LANES == 16
typedef __mmask16 LaneMask;
VECTOR LaneMask K(at_most)(Floats a, Floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
VECTOR Words K(or_all_ones)(LaneMask mask, Words a) {
  return (Words)_mm512_mask_mov_epi32((__m512i) ~(Words){0}, mask, (__m512i)a);
}
VECTOR LaneMask K(share_a_bit)(Words a, uint32_t b) {
  return _mm512_test_epi32_mask((__m512i)a, (__m512i)((Words){0} + b));
}
VECTOR unsigned K(mask_bits)(LaneMask mask) { return mask; }
#else
typedef Words LaneMask;
VECTOR LaneMask K(at_most)(Floats a, Floats b) { return WHERE(a <= b); }
VECTOR Words K(or_all_ones)(LaneMask mask, Words a) { return a | ~mask; }
VECTOR LaneMask K(share_a_bit)(Words a, uint32_t b) { return WHERE((a & b) != 0); }
VECTOR unsigned K(mask_bits)(LaneMask mask) { return K(bits)(mask); }
#endif

#undef X86
