/* Compiles the kernels for each vector width that the processor may have, and picks the widest. */
#ifndef GEOM2D_TREE_WIDTHS_H
#define GEOM2D_TREE_WIDTHS_H

#include "cursor.h"

/* Define GEOM2D_MAX_LANES as 1, 4, 8 or 16 to set a ceiling. */
#ifndef GEOM2D_MAX_LANES
#if !defined(__GNUC__)
#define GEOM2D_MAX_LANES 1
#elif defined(_WIN32) /* GCC cannot align the Windows stack for wider vectors */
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
#include <immintrin.h>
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
#define TARGET __attribute__((target("avx512f,avx512dq")))
#define X86_PREFIX _mm512
#include "kernels.inc"
#endif

#undef K

static const Kernels *widest_kernels(void) {
#if WIDEST >= 16
  /* VBMI2 marks the processors that run 512-bit code without lowering their clock. */
  if (__builtin_cpu_supports("avx512vbmi2")) return &kernels_16;
#endif
#if WIDEST >= 8
  if (__builtin_cpu_supports("avx2")) return &kernels_8;
#endif
  return &JOIN(kernels, BASE_LANES);
}

#endif
