/* A libFuzzer harness for every call. Its bytes choose a grid, which may be tiny, huge, squashed or
 * far out, and then one part of fuzz/, which makes shapes on that grid and judges the answers. See
 * .ci/steps/fuzz.sh. */
#define GEOM2D_NO_LUA
#include "geom2d.c"

#include <stdio.h>

enum { MOST_REUSED = 96, MOST_JUDGED = 600, GRID = 16 };

/* How many vertices a polygon gets. A tangle whose arithmetic is all wide takes seconds to mesh, or
 * to find a way out of, so those parts have fewer. */
enum { MOST_VERTICES = 48, MOST_IN_MESH = 24, MOST_IN_ITEM = 12 };

#define SAY(...) ((void)fprintf(stderr, __VA_ARGS__))
#define DEMAND(condition, fault) ((condition) ? (void)0 : report(fault))

static void report(const char *fault) {
  SAY("geom2d is wrong: %s\n", fault);
  abort();
}

static void *take(Call *call, size_t bytes) {
  List list;
  /* NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): that much spills to the heap */
  return list_open_array(&list, call_scratch(call), 1, bytes + sizeof list.local);
}

#include "fuzz/input.inc"
#include "fuzz/judge.inc"

#include "fuzz/meshes.inc"
#include "fuzz/polygons.inc"
#include "fuzz/shapes.inc"
#include "fuzz/worlds.inc"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static void (*const parts[4])(Call *, Input *) = {run_polygons, run_shapes, run_worlds,
                                                    run_meshes};
  Input in = {.next = bytes, .end = bytes + size, .most_vertices = MOST_VERTICES};
  Context c;
  geom2d_context(&c, geom2d_system_allocate, NULL);
  BEGIN_CALL(call, &c);
  read_grid(&in);
  parts[in.quirks >> 4 & 3](&call, &in);
  call_end(&call, GEOM2D_OK);
  return 0;
}
