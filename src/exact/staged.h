/* Exact predicates, by adaptive precision. Each polynomial is evaluated in up to three
 * *stages*, and the first whose error bound is small enough gives the answer: rough.h is a
 * floating-point filter, fine.h is double-double arithmetic, and wide.h is exact. STAGED
 * defines these for a polynomial:
 *
 *   NAME_sign(...)             the exact sign
 *   NAME_value(...)            the value with a relative error of at most 2^-44, so its sign too
 *   NAME_by_fine(false, ...)   the value with a relative error of at most 1/2; it skips the filter,
 *                              and is for a value that is known to be near 0
 */
#ifndef GEOM2D_EXACT_STAGED_H
#define GEOM2D_EXACT_STAGED_H

#include "fine.h"
#include "rough.h"
#include "wide.h"

typedef struct {
  Vec through;
  Span along;
} Line;

#define FORMULAS "polynomials.inc"
#include "stages.inc"

/* How many times over a value must exceed its error bound. */
#define FOR_SIGN 1.0
#define FOR_VALUE 0x1p44

#define SPREAD(...) __VA_ARGS__

/* `plainly_zero` is a cheap test that spares the later stages their most common case. */
#define STAGED(name, parameters, arguments, plainly_zero)                                          \
  OUT_OF_LINE Scaled name##_by_wide parameters {                                                   \
    Pool pool;                                                                                     \
    pool.used = 0;                                                                                 \
    return wide_scaled(wide_##name(&pool, SPREAD arguments));                                      \
  }                                                                                                \
  OUT_OF_LINE Scaled name##_by_fine(bool for_value, SPREAD parameters) {                           \
    if (plainly_zero) return scaled(0);                                                            \
    Fine fine = fine_##name(NULL, SPREAD arguments);                                               \
    if (fine_settles(fine, for_value ? FOR_VALUE : FOR_SIGN)) return scaled(fine_value(fine));     \
    return name##_by_wide arguments;                                                               \
  }                                                                                                \
  ALWAYS_INLINE int name##_sign parameters {                                                       \
    Rough rough = rough_##name(NULL, SPREAD arguments);                                            \
    if (LIKELY(rough_settles(rough, FOR_SIGN))) return rough_sign(rough);                          \
    return sign_of(name##_by_fine(false, SPREAD arguments).value);                                 \
  }                                                                                                \
  INLINE Scaled name##_value parameters {                                                          \
    Rough rough = rough_##name(NULL, SPREAD arguments);                                            \
    if (LIKELY(rough_settles(rough, FOR_VALUE) && is_moderate(rough.value)))                       \
      return (Scaled){rough.value, 0};                                                             \
    return name##_by_fine(true, SPREAD arguments);                                                 \
  }

/* Each product has a zero factor, as along tile edges, or the spans are one, as at a shared end. */
INLINE bool plainly_parallel(Span u, Span v) {
  Vec a = span_vec(u), b = span_vec(v);
  return (((a.x == 0) | (b.y == 0)) & ((a.y == 0) | (b.x == 0))) ||
         (vec_equal(u.to, v.to) && vec_equal(u.from, v.from));
}

STAGED(turn, (Vec a, Vec b, Vec c, Vec d), (a, b, c, d), plainly_parallel(span(a, b), span(c, d)))
STAGED(point_gap, (Span e, Reach r), (e, r), false)
STAGED(line_gap, (Span u, Span e, Reach r), (u, e, r), false)
STAGED(moved_cross, (Span u, Span e, Vec move), (u, e, move), false)
STAGED(moved_point_gap, (Span e, Vec move, Reach r), (e, move, r), false)
STAGED(moved_line_gap, (Span u, Span e, Vec move, Reach r), (u, e, move, r), false)
STAGED(crossing_ahead, (Line p, Line q, Vec centre, Span u), (p, q, centre, u), false)
STAGED(crossing_power, (Line p, Line q, Vec centre, double radius), (p, q, centre, radius), false)
STAGED(crossings_apart, (Line p, Line q, Line r, Line s, bool in_y), (p, q, r, s, in_y), false)

ALWAYS_INLINE int cross_sign(Span u, Span v) { return turn_sign(u.from, u.to, v.from, v.to); }
INLINE Scaled cross_value(Span u, Span v) { return turn_value(u.from, u.to, v.from, v.to); }
ALWAYS_INLINE int dot_sign(Span u, Span v) { return cross_sign(u, span_left(v)); }
INLINE Scaled dot_value(Span u, Span v) { return cross_value(u, span_left(v)); }

/* 1 if a point lies to the left of a line, -1 if to the right, 0 if on it. */
ALWAYS_INLINE int line_side(Line line, Vec p) {
  return cross_sign(line.along, span(line.through, p));
}

#endif
