/* What every test of the C interface uses: assertions, and an allocator that checks its callers.
 *
 * Each file in spec/c is a program. A test is a function that is given a context named `c`, and it
 * must free all that it allocates. A failed assertion is printed, and the test goes on. */
#ifndef SPEC_KIT_H
#define SPEC_KIT_H

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "geom2d.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define V geom2d_vec

#define EXPECT(condition) expect((condition), #condition, __FILE__, __LINE__)
#define STATUS(wanted, call) expect_status(c, (wanted), (call), #call, __FILE__, __LINE__)
#define OK(call) STATUS(GEOM2D_OK, call)
#define YES(call) STATUS(GEOM2D_YES, call)
#define NO(call) STATUS(GEOM2D_NO, call)

/* The call must fail with that status, write a message, and blame that argument. */
#define REFUSED(wanted, blamed, call)                                                              \
  (forget_failure(c), STATUS(wanted, call), expect_blame(c, (blamed), #call, __FILE__, __LINE__))
#define INVALID(blamed, call) REFUSED(GEOM2D_INVALID, blamed, call)

bool expect(bool holds, const char *text, const char *file, int line);
bool expect_status(const geom2d_Context *c, geom2d_Status wanted, geom2d_Status status,
                   const char *text, const char *file, int line);
bool expect_blame(const geom2d_Context *c, int argument, const char *text, const char *file,
                  int line);
void forget_failure(geom2d_Context *c);

/* Printed with each failure, until the test ends: which case of a loop this is. */
extern char test_case[160];
#define CASE(...) (void)snprintf(test_case, sizeof test_case, __VA_ARGS__)

#define RUN(test) run_test(test, #test)
void run_test(void (*test)(geom2d_Context *c), const char *name);
int exit_status(void);

static inline bool is_at(geom2d_Vec v, double x, double y) { return v.x == x && v.y == y; }
bool is_near(double value, double wanted);

/* From `low` to `high`, in a sequence that the state's first value seeds. */
double random_between(uint64_t *state, double low, double high);

/* What the allocators below have done. They refuse the requests, counted from 1, that are from
 * `refuse_from` to `refuse_to`. */
typedef struct Meter {
  size_t blocks, requests, refusals;
  size_t refuse_from, refuse_to;
} Meter;
extern Meter meter;

/* Refuses the nth request from now: that alone, or all later ones too. */
void refuse_request(size_t nth, bool is_lasting);
void refuse_none(void);

/* A geom2d_Allocate and a lua_Alloc. Each aligns no more than it must, and expects a block to come
 * back with its true size. */
void *metered_allocate(void *data, void *block, size_t old_bytes, size_t bytes);
void *metered_reallocate(void *data, void *block, size_t old_bytes, size_t bytes);
size_t metered_bytes(const void *block);

#endif
