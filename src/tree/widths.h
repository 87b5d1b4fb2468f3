/* Compiles the kernels for each vector width that the processor may have, and picks the widest. */
#ifndef GEOM2D_TREE_WIDTHS_H
#define GEOM2D_TREE_WIDTHS_H

#include "search_state.h"

/* Define GEOM2D_MAX_LANES as 1, 4, 8 or 16 to set a ceiling. */
#ifndef GEOM2D_MAX_LANES
#if !HAS_GNU_C
#define GEOM2D_MAX_LANES 1
#elif defined(_WIN32) &&                                                                           \
    !defined(__clang__) /* GCC cannot align the Windows stack for wider vectors */
#define GEOM2D_MAX_LANES 4
#else
#define GEOM2D_MAX_LANES 16
#endif
#endif

#if GEOM2D_MAX_LANES > 1
#define BASE_LANES 4
#define UNROLLED _Pragma("GCC unroll 4")
#else
#define BASE_LANES 1
#define UNROLLED
#endif

#if GEOM2D_MAX_LANES > 1 && defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
/* In place of Visual C++, clang before 19 declares only the instructions that its flags turn on. */
#if defined(_MSC_VER) && __clang_major__ < 19
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <avx512fintrin.h>

#include <avx512dqintrin.h>
#endif
#define WIDEST GEOM2D_MAX_LANES
#else
#define WIDEST BASE_LANES
#endif

#define K(name) JOIN(name, LANES)

#define LANES BASE_LANES
#define TARGET
#define X86_PREFIX _mm
#include "kernels.inc"

#if WIDEST >= 8
#define LANES 8
#define TARGET __attribute__((target("avx2")))
#define X86_PREFIX _mm256
#include "kernels.inc"
#endif

#if WIDEST >= 16
#define LANES 16
/* These versions of clang count 512-bit registers as a feature apart. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define TARGET __attribute__((target("avx512f,avx512dq,evex512")))
#else
#define TARGET __attribute__((target("avx512f,avx512dq")))
#endif
#define X86_PREFIX _mm512
#include "kernels.inc"
#endif

#undef K

#if WIDEST >= 8
/* Asks the processor itself, as __builtin_cpu_supports needs a library that some linkers lack. */
static const Kernels *supported_kernels(void) {
  enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 }; /* registers that the system keeps for a thread */
  unsigned a, b, c, d, saved;
  if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE)) return &kernels_4;
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!__get_cpuid_count(7, 0, &a, &b, &c, &d)) return &kernels_4;
#if WIDEST >= 16
  /* VBMI2 marks the processors that run 512-bit code without lowering their clock. */
  if ((saved & SAVES_AVX512) == SAVES_AVX512 && c & bit_AVX512VBMI2) return &kernels_16;
#endif
  return (saved & SAVES_AVX) == SAVES_AVX && b & bit_AVX2 ? &kernels_8 : &kernels_4;
}
#endif

/* Asking takes microseconds, so the answer is kept. Threads that race here store the same one. */
static const Kernels *widest_kernels(void) {
#if WIDEST >= 8
  static const Kernels *known;
  const Kernels *kernels = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (!kernels) __atomic_store_n(&known, kernels = supported_kernels(), __ATOMIC_RELAXED);
  return kernels;
#else
  return &JOIN(kernels, BASE_LANES);
#endif
}

#endif
