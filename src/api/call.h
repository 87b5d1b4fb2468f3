/* What every function of this layer shares.
 *
 * The layer has one function for each call of the library. It owns validation, memory and the rules
 * on results, and knows nothing of Lua. A function takes pointers and plain numbers, and returns a
 * Status. Unless that is API_YES or API_NO, it has changed nothing. Its results are in the Call. */
#ifndef GEOM2D_API_CALL_H
#define GEOM2D_API_CALL_H

#include "../world/query.h"

#include <setjmp.h>

typedef enum {
  API_NO,         /* done, and the answer is false or nothing */
  API_YES,        /* done */
  API_REFUSED,    /* see `cause` and `culprit` */
  API_LOCKED,     /* the world cannot change, as its filter function is running */
  API_NEEDS_ROOM, /* see `room`: hand that to api_world_give_room, and call again */
  API_OUT_OF_MEMORY
} Status;

/* A block of memory that a world asks for. */
typedef struct {
  size_t bytes;
  uint32_t capacity; /* how many items it is for, or 0 if it is for outlines */
} Room;

/* Allocates if `block` is NULL, and frees if `bytes` is 0. It returns NULL on failure. */
typedef void *(*Allocator)(void *host, void *block, size_t old_bytes, size_t bytes);

typedef struct {
  Query query; /* the scratch memory, and for a world's call the filter */
  Allocator allocator;
  double numbers[6]; /* the results that are numbers; none is NaN or -0 */
  uint32_t count;    /* a result that is a count or a code */
  ItemId item;       /* a result that is an item */
  List found;        /* a result that is a list; call_release frees it */
  const char *cause; /* why it was refused */
  int culprit;       /* which argument, from 1 after the Call. An x and its y count as one. */
  Room room;
  jmp_buf escape;
} Call;

/* The scratch memory's allocator. On failure it frees what the call holds, and jumps to `escape`.
 */
INTERNAL void *call_allocate(Scratch *scratch, void *block, size_t bytes);

INLINE void call_open(Call *call, Allocator allocator, void *host) {
  call->query.scratch = (Scratch){call_allocate, host, NULL};
  call->query.ask = NULL;
  call->allocator = allocator;
}

INLINE Scratch *call_scratch(Call *call) { return &call->query.scratch; }

/* Frees the lists that a call has found, once they are read. */
INLINE void call_release(Call *call) { scratch_clear(call_scratch(call)); }

INLINE List *call_open_found(Call *call, size_t item_size) {
  list_open(&call->found, call_scratch(call), item_size);
  return &call->found;
}

/* Goes before the first use of scratch memory in a function that returns a Status. Nothing is read
 * after the jump, so no variable can be clobbered by it. Apple's setjmp would make a system call.
 */
#ifdef __APPLE__
#define set_jump _setjmp
#define long_jump _longjmp
#else
#define set_jump setjmp
#define long_jump longjmp
#endif
#define CATCH_OUT_OF_MEMORY(call)                                                                  \
  if (set_jump((call)->escape)) return API_OUT_OF_MEMORY
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

/* Frees what the call holds, and returns API_REFUSED. */
INTERNAL Status refuse(Call *call, int culprit, const char *cause);

/* API_YES if there is no flaw, or else a refusal that says what it is. */
INTERNAL Status refuse_flaw(Call *call, int culprit, Flaw flaw);

INLINE Status outcome_of(Call *call, int culprit, Flaw flaw) {
  return LIKELY(flaw == VALID) ? API_YES : refuse_flaw(call, culprit, flaw);
}

#define REQUIRE(call, condition, culprit, cause)                                                   \
  if (!LIKELY(condition)) return refuse(call, culprit, cause)

/* Returns any status of another function but API_YES. */
#define TRY(expression)                                                                            \
  do {                                                                                             \
    Status tried = (expression);                                                                   \
    if (!LIKELY(tried == API_YES)) return tried;                                                   \
  } while (0)

INLINE bool is_finite(double x) { return fabs(x) <= DBL_MAX; }

#define NOT_FINITE "finite number expected"
#define REQUIRE_NUMBER(call, x, culprit) REQUIRE(call, is_finite(x), culprit, NOT_FINITE)
#define REQUIRE_XY(call, x, y, culprit)                                                            \
  REQUIRE(call, is_finite(x) & is_finite(y), culprit, NOT_FINITE)

/* `what` is a string literal that names the length. */
#define REQUIRE_LENGTH(call, x, culprit, what)                                                     \
  REQUIRE(call, (x) >= 0 && (x) <= DBL_MAX, culprit,                                               \
          (x) < 0 ? what " must not be negative" : NOT_FINITE)

/* Each of these refuses a shape that is not of the sort. */
INTERNAL Status require_bounded(Call *call, const Shape *s, int culprit);
INTERNAL Status require_solid(Call *call, const Shape *s, int culprit);
INTERNAL Status require_mover(Call *call, const Shape *s, int culprit);

/* Refuses a shape for its kind. The front end adds what that kind is. */
#define WRONG_KIND(expected) expected " expected, got %s"

/* Adding zero turns -0 into 0. A number that is read from a list of results goes through this. */
INLINE double tidy(double x) { return x + 0.0; }

INLINE Status give_number(Call *call, int at, double x) {
  ASSERT(x == x);
  call->numbers[at] = tidy(x);
  return API_YES;
}

INLINE Status give_vec(Call *call, int at, Vec v) {
  give_number(call, at, v.x);
  return give_number(call, at + 1, v.y);
}

/* Gives t, x, y, nx, ny. */
INLINE Status give_collision(Call *call, double t, Vec at, Vec normal) {
  give_number(call, 0, t);
  give_vec(call, 1, at);
  return give_vec(call, 3, normal);
}

#endif
