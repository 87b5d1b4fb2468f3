#include "kit.h"

#include <stdlib.h>

enum { MOST_PRINTED = 40 };

char test_case[160];
Meter meter;
static const char *test_name = "";
static int failures;

bool expect(bool holds, const char *text, const char *file, int line) {
  if (!holds && ++failures <= MOST_PRINTED) {
    printf("%s:%d: %s: %s\n  %s\n", file, line, test_name, test_case, text);
    (void)fflush(stdout);
  }
  return holds;
}

bool expect_status(const geom2d_Context *c, geom2d_Status wanted, geom2d_Status status,
                   const char *text, const char *file, int line) {
  if (expect(status == wanted, text, file, line)) return true;
  if (failures <= MOST_PRINTED)
    printf("  gave %d, not %d: %s\n", status, wanted, status < 0 ? c->message : "");
  return false;
}

bool expect_blame(const geom2d_Context *c, int argument, const char *text, const char *file,
                  int line) {
  if (expect(c->message[0] != '\0' && c->argument == argument, text, file, line)) return true;
  if (failures <= MOST_PRINTED)
    printf("  blamed argument %d, not %d: \"%s\"\n", c->argument, argument, c->message);
  return false;
}

void forget_failure(geom2d_Context *c) {
  c->message[0] = '\0';
  c->argument = -1;
  c->element = SIZE_MAX;
}

void run_test(void (*test)(geom2d_Context *c), const char *name) {
  geom2d_Context context, *c = &context;
  test_name = name;
  meter = (Meter){0};
  if (OK(geom2d_context(c, metered_allocate, NULL))) test(c);
  test_case[0] = '\0';
  EXPECT(meter.blocks == 0);
}

int exit_status(void) {
  if (failures > 0) printf("%d assertions failed\n", failures);
  return failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

bool is_near(double value, double wanted) { return fabs(value - wanted) <= 1e-9; }

double random_between(uint64_t *state, double low, double high) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return low + (high - low) * (double)(*state >> 11) * 0x1p-53;
}

void refuse_request(size_t nth, bool is_lasting) {
  meter.refusals = 0;
  meter.refuse_from = meter.requests + nth;
  meter.refuse_to = is_lasting ? SIZE_MAX : meter.refuse_from;
}

void refuse_none(void) { meter.refuse_from = meter.refuse_to = 0; }

static bool is_refused(void) {
  meter.requests++;
  if (meter.requests < meter.refuse_from || meter.requests > meter.refuse_to) return false;
  meter.refusals++;
  return true;
}

/* A block's size is in the word before it. */
size_t metered_bytes(const void *block) { return (size_t)((const uint64_t *)block)[-1]; }

/* Lua counts on being able to shrink a block. */
void *metered_reallocate(void *data, void *block, size_t old_bytes, size_t bytes) {
  (void)data;
  uint64_t *old = block ? (uint64_t *)block - 1 : NULL;
  if (old) EXPECT(metered_bytes(block) == old_bytes);
  if (bytes == 0) {
    meter.blocks -= old != NULL;
    free(old);
    return NULL;
  }
  if ((!old || bytes > old_bytes) && is_refused()) return NULL;
  uint64_t *fresh = realloc(old, sizeof *fresh + bytes);
  if (!fresh) abort();
  meter.blocks += block == NULL;
  *fresh = bytes;
  return fresh + 1;
}

void *metered_allocate(void *data, void *block, size_t old_bytes, size_t bytes) {
  EXPECT(block == NULL || bytes == 0);
  return metered_reallocate(data, block, old_bytes, bytes);
}
