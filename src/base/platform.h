/* What the source needs from the compiler. It cannot count on flags: LuaRocks and hosts bring
 * their own. */
#ifndef GEOM2D_BASE_PLATFORM_H
#define GEOM2D_BASE_PLATFORM_H

#ifdef __cplusplus
#error "geom2d is C: compile geom2d.c with a C compiler, or with -x c"
#endif

/* Error bounds and reproducibility need each operation rounded once, so no fused multiply-add.
 * GCC's auto-vectoriser fuses even with contraction off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize", "no-math-errno")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* These passes take a sixth of GCC's time, and the benchmarks show no gain from them on x86-64. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
#pragma GCC optimize("no-schedule-insns2", "no-gcse", "no-rerun-cse-after-loop",                   \
                     "no-cse-follow-jumps")
#endif

/* GCC guesses at this from what it has inlined, so its false alarms come and go with its version
 * and level, and would stop a host's -Werror. CI hears them at -O2, with GEOM2D_ALL_WARNINGS. */
#if defined(__GNUC__) && !defined(__clang__) && !defined(GEOM2D_ALL_WARNINGS)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "../geom2d.h"

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "geom2d needs IEEE arithmetic: compile it without fast-math"
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD < 0)
#error "geom2d cannot use x87 arithmetic: compile it with -msse2 -mfpmath=sse"
#endif

/* Whether the compiler has GNU C's attributes, builtins and vector types. clang always has, but
 * does not define __GNUC__ when it stands in for Visual C++. */
#if defined(__GNUC__) || defined(__clang__)
#define HAS_GNU_C 1
#else
#define HAS_GNU_C 0
#endif

/* How a function is declared:
 *
 *   INTERNAL       in a module's header, and defined in its .c file. It is private to the library
 *                  when geom2d.c includes the modules, and extern when a tool reads one alone.
 *   INLINE         a small function in a header; the compiler decides whether to inline it.
 *   ALWAYS_INLINE  on a path where a benchmark shows that the compiler decides wrongly.
 *   FLATTENED      has all that it calls inlined, so that what it does not use compiles away.
 *   OUT_OF_LINE    the rare path of a hot function, kept from bloating it.
 *   COLD           after INTERNAL, for a failure: the compiler keeps paths to it out of the way.
 *   OWN_FRAME      after INTERNAL, for one with large locals and a caller that uses setjmp. If it
 *                  were inlined there, none of them would share stack with another.
 *   INLINE_EXPORT  a public function so quick that a call from src/lua would show in its time. */
#ifdef GEOM2D_ONE_UNIT
#define INTERNAL static
#else
#define INTERNAL extern
#endif
#define INLINE static inline

#if HAS_GNU_C
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define FLATTENED static __attribute__((flatten, unused))
#define OUT_OF_LINE static __attribute__((noinline, unused))
#define NO_RETURN static __attribute__((noinline, noreturn, cold, unused))
#define COLD __attribute__((noinline, cold))
#define OWN_FRAME __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define PREFETCH(address) __builtin_prefetch(address)
#define lowest_bit(bits) ((unsigned)__builtin_ctzll(bits))
#define highest_bit(bits) (63 - (unsigned)__builtin_clzll(bits))
#else
#if defined(_MSC_VER)
#define ALWAYS_INLINE static __forceinline
#define FLATTENED static
#define OUT_OF_LINE static __declspec(noinline)
#define NO_RETURN static __declspec(noinline) __declspec(noreturn)
#else
#define ALWAYS_INLINE static inline
#define FLATTENED static
#define OUT_OF_LINE static
#define NO_RETURN static
#endif
#define COLD
#define OWN_FRAME
#define LIKELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
INLINE unsigned lowest_bit(uint64_t bits) {
  unsigned index = 0;
  while (!(bits >> index & 1)) index++;
  return index;
}
INLINE unsigned highest_bit(uint64_t bits) {
  unsigned index = 0;
  while (bits >>= 1) index++;
  return index;
}
#endif

/* `make dev` defines this, to compile in two thirds of the time. Without optimisation, forced
 * inlining only multiplies the code, and GCC drops an unused function only if it is `inline`. */
#ifdef GEOM2D_NO_INLINE_HINTS
#undef ALWAYS_INLINE
#undef FLATTENED
#undef OUT_OF_LINE
#define ALWAYS_INLINE INLINE
#define FLATTENED INLINE
#define OUT_OF_LINE INLINE
#endif

#if defined(__clang__)
#define INLINE_EXPORT __attribute__((always_inline))
#elif defined(__GNUC__)
#define INLINE_EXPORT inline __attribute__((always_inline))
#else
#define INLINE_EXPORT
#endif

/* Adds to a `long` that other threads may be adding to. Tiny C has no way to do that. */
#if HAS_GNU_C
#define ADD_ATOMICALLY(counter, amount)                                                            \
  ((void)__atomic_fetch_add(counter, amount, __ATOMIC_RELAXED))
#elif defined(_MSC_VER)
#include <intrin.h>
#define ADD_ATOMICALLY(counter, amount) ((void)_InterlockedExchangeAdd(counter, amount))
#else
#define ADD_ATOMICALLY(counter, amount) ((void)(*(counter) += (amount)))
#endif

/* ASSERT states an invariant: something that no input can make false. Define GEOM2D_ASSERT to
 * check them all; otherwise they are compiled, so that they cannot rot, and never run. */
#ifdef GEOM2D_ASSERT
#undef NDEBUG
#include <assert.h>
#define ASSERTING 1
#define ASSERT(condition) assert(condition)
#else
#define ASSERTING 0
#define ASSERT(condition) ((void)(0 && (condition)))
#endif

/* WebAssembly's stack is 64 KB unless the host asks for more. */
#ifdef __wasm__
#define HAS_SMALL_STACK 1
#else
#define HAS_SMALL_STACK 0
#endif

/* Token pasting that expands its operands first, without and with an underscore. */
#define PASTE_TOKENS(a, b) a##b
#define PASTE(a, b) PASTE_TOKENS(a, b)
#define JOIN(a, b) PASTE(PASTE(a, _), b)

/* The most vertices, segments or items in one object. Indices then leave room for flags. */
#define MAX_COUNT (UINT32_C(1) << 26)
/* An index that names nothing. */
#define NONE UINT32_MAX
/* The smallest positive double. */
#define SMALLEST 0x1p-1074

INLINE uint64_t bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

INLINE double double_from(uint64_t bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

/* Whether 0 < |x| < limit, in one comparison: zero wraps around to the top. */
INLINE bool is_tiny(double x, double limit) {
  return (bits_of(x) << 1) - 1 < (bits_of(limit) << 1) - 1;
}

/* sqrt, of a number that is not negative. Unless a flag says otherwise, a compiler keeps a call
 * beside the instruction to set errno, and so saves every vector register round it. */
INLINE double square_root(double x) {
#ifdef __SSE2__
  __m128d both = _mm_set1_pd(x);
  return _mm_cvtsd_f64(_mm_sqrt_sd(both, both));
#else
  return sqrt(x);
#endif
}

INLINE double lesser(double a, double b) { return a < b ? a : b; }
INLINE double greater(double a, double b) { return a > b ? a : b; }
INLINE double clamp(double x, double low, double high) { return lesser(greater(x, low), high); }
INLINE int compare(double a, double b) { return (a > b) - (a < b); }
INLINE int sign_of(double x) { return compare(x, 0); }

/* The power of two that brings a magnitude into [1, 2), or as near as a normal double can. */
INLINE double normalizer(double magnitude) {
  uint64_t exponent = bits_of(clamp(magnitude, 0x1p-1000, 0x1p1022)) >> 52;
  return double_from((2046 - exponent) << 52);
}

#endif
