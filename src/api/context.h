/* How a public function checks its arguments, and how it fails.
 *
 * The functions of this folder are those of geom2d.h. Each checks its arguments, runs an algorithm
 * of the layers below in a Call (call.h), and writes its results last, when nothing can fail any
 * more. */
#ifndef GEOM2D_API_CONTEXT_H
#define GEOM2D_API_CONTEXT_H

#include "../shape/convex.h"

typedef geom2d_Context Context;
typedef geom2d_Status Status;

/* A context's flags. Only src/lua sets any. */
enum {
  /* No pointer is NULL, and no shape is malformed: a script's were checked when they were made. */
  VOUCHED_FOR = 1,
  /* The context starts a ScriptContext (call.h), and what the call makes is for Lua's collector. */
  FOR_SCRIPT = 2
};

INLINE bool is_for_script(const Context *c) { return c->flags & FOR_SCRIPT; }

/* Writes the message, and returns the status. */
INTERNAL COLD Status fail(Context *c, Status status, int argument, const char *cause);

INLINE Status refuse(Context *c, int argument, const char *cause) {
  fail(c, GEOM2D_INVALID, argument, cause);
  return GEOM2D_INVALID;
}

/* Writes the message "`expected` expected, got circle". */
INTERNAL COLD void blame_kind(Context *c, int argument, const char *expected, const Shape *s);

INLINE Status refuse_kind(Context *c, int argument, const char *expected, const Shape *s) {
  blame_kind(c, argument, expected, s);
  return GEOM2D_INVALID;
}

/* Says which element or number of the argument a refusal is about, counting from 0. */
INLINE Status blame_element(Context *c, size_t index, Status refusal) {
  c->element = index + 1;
  return refusal;
}

/* Refuses an argument that would leave a shape with a flaw. */
INTERNAL COLD Status refuse_flaw(Context *c, int argument, Flaw flaw);

INLINE Status outcome_of(Context *c, int argument, Flaw flaw) {
  return LIKELY(flaw == VALID) ? GEOM2D_OK : refuse_flaw(c, argument, flaw);
}

INLINE Status answer(bool yes) { return yes ? GEOM2D_YES : GEOM2D_NO; }

/* Starts every public function. `checks` joins calls of the next three with &&. Each of those
 * returns true, or else writes the message. */
#define CHECK_POINTERS(c, checks)                                                                  \
  if (!(c) || !((c)->flags & VOUCHED_FOR || LIKELY(checks))) return GEOM2D_INVALID

INLINE bool is_given(Context *c, int argument, const void *pointer) {
  if (!LIKELY(pointer)) refuse(c, argument, "must not be NULL");
  return pointer != NULL;
}

INLINE bool is_given_array(Context *c, int argument, const void *array, size_t count) {
  return count == 0 || is_given(c, argument, array);
}

/* Says why a pointer is not to a well-formed shape. */
INTERNAL COLD Status refuse_shape(Context *c, int argument, const Shape *s);
INTERNAL bool shape_is_well_formed(const Shape *s);

INLINE bool is_given_shape(Context *c, int argument, const Shape *s) {
  if (LIKELY(s && shape_is_well_formed(s))) return true;
  refuse_shape(c, argument, s);
  return false;
}

#define REQUIRE(c, condition, argument, cause)                                                     \
  if (!LIKELY(condition)) return refuse(c, argument, cause)

#define REQUIRE_KIND(c, condition, argument, expected, s)                                          \
  if (!LIKELY(condition)) return refuse_kind(c, argument, expected, s)

/* Returns any status of another function but GEOM2D_OK. */
#define TRY(expression)                                                                            \
  do {                                                                                             \
    Status tried = (expression);                                                                   \
    if (!LIKELY(tried == GEOM2D_OK)) return tried;                                                 \
  } while (0)

INLINE bool is_finite(double x) { return fabs(x) <= DBL_MAX; }

#define NOT_ENOUGH_MEMORY "not enough memory" /* Lua's own words, which make it a memory error */
#define NOT_FINITE "finite number expected"
#define TOO_MANY_VERTICES "more than 2^26 vertices"
#define TOO_MANY_ITEMS "more than 2^26 items"
#define TOO_MANY_SHAPES "more than 2^26 shapes"
#define TOO_MANY_SEGMENTS "more than 2^26 segments"
#define TOO_MANY_CELLS "more than 2^26 cells"

#define REQUIRE_NUMBER(c, number, argument) REQUIRE(c, is_finite(number), argument, NOT_FINITE)
#define REQUIRE_VEC(c, v, argument)                                                                \
  REQUIRE(c, (int)is_finite((v).x) & is_finite((v).y), argument, NOT_FINITE)

/* `what` is a string literal that names the length. */
#define REQUIRE_LENGTH(c, length, argument, what)                                                  \
  REQUIRE(c, (length) >= 0 && (length) <= DBL_MAX, argument,                                       \
          (length) < 0 ? what " must not be negative" : NOT_FINITE)

/* Refuses an array that is too long, or has a point that is not finite. */
INTERNAL Status require_points(Context *c, const Vec *points, size_t count, int argument);

/* Each of these refuses a shape that is not as named. A drawable solid is one whose chords would
 * not be beyond the doubles. */
INTERNAL Status require_bounded(Context *c, const Shape *s, int argument);
INTERNAL Status require_solid(Context *c, const Shape *s, int argument);
INTERNAL Status require_drawable_solid(Context *c, const Shape *s, int argument);

INTERNAL COLD const char *why_no_mover(const Shape *s);
ALWAYS_INLINE Status require_mover(Context *c, const Shape *s, int argument) {
  REQUIRE(c, shape_is_mover(s), argument, why_no_mover(s));
  return GEOM2D_OK;
}

#define REQUIRE_CAST(c, s, argument)                                                               \
  REQUIRE_KIND(c, (s)->kind == GEOM2D_SEGMENT || (s)->kind == GEOM2D_RAY, argument,                \
               "ray or segment", s)

/* An outline that a C caller holds is its own to free, or else lent by a world or a script. Its
 * shape has no use for `generation`, so that says which, even if a lent outline is gone. */
enum { LENT_OUTLINE = 1 };

INLINE Shape lent_shape(const Shape *s) {
  Shape lent = {.generation = kind_has_outline(s->kind) ? LENT_OUTLINE : 0};
  shape_copy(&lent, s);
  return lent;
}

/* Only for a C caller's shape: a script's has no mark. */
INLINE bool shape_is_lent(const Shape *s) {
  return kind_has_outline(s->kind) && s->generation == LENT_OUTLINE;
}

/* Every number that a call works out goes through this. Adding zero turns -0 into 0. */
INLINE double tidy(double x) {
  ASSERT(x == x);
  return x + 0.0;
}

INLINE Vec tidy_vec(Vec v) { return vec(tidy(v.x), tidy(v.y)); }

INLINE geom2d_Hit tidy_hit(geom2d_Hit hit) {
  return (geom2d_Hit){tidy(hit.t), tidy_vec(hit.point), tidy_vec(hit.normal)};
}

#endif
