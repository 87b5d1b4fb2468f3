/* The memory through which C gives results to the fast path, and takes filter tables from it; one
 * for each Lua state. The fast path reaches its fields through pointers that it has cast once, and
 * so makes no cdata. */
#ifndef GEOM2D_LUA_JIT_WORKSPACE_H
#define GEOM2D_LUA_JIT_WORKSPACE_H

#include "../results.h"

typedef struct {
  double numbers[8];
  /* The filter tables of a call, of which `pairs` has two. Each is its masks by their keys, or
   * NO_MASK, and then at EXCEPT_KEY an id, or -1. */
  double filters[2][TEST_KEY];
  uint32_t count;    /* a result that is a count, a code or a mask */
  ItemId item;       /* a result that is an item, or NONE */
  Kind kind;         /* where the fast path copies an argument's kind, to look at it */
  lua_State *thread; /* one that cannot die, through which the state's allocator is reached */
  /* A result that is a list. It is in `local` if it fits, and else its memory waits to be freed. */
  int32_t length;
  geom2d_Memory memory;
  uint64_t local[LOCAL_WORDS];
} Workspace;

INLINE void give_vec(Workspace *space, int at, Vec v) {
  space->numbers[at] = v.x;
  space->numbers[at + 1] = v.y;
}

/* Gives a number and two vectors, as most results are. */
INLINE void give_five(Workspace *space, double number, Vec first, Vec second) {
  space->numbers[0] = number;
  give_vec(space, 1, first);
  give_vec(space, 3, second);
}

#endif
