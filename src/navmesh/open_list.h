/* A*'s open list: the funnels and arrivals that are yet to be followed, least estimate first. */
#ifndef GEOM2D_NAVMESH_OPEN_LIST_H
#define GEOM2D_NAVMESH_OPEN_LIST_H

#include "../base/heap.h"
#include "estimates.h"

/* A *key* has an estimate's leading bits in its high half, which rounds it down. In its low half is
 * twice the index of a funnel, or twice that of an arrival and 1. */
#define key_before(a, b) ((a) < (b))
HEAP(key_heap, uint64_t, key_before)

typedef struct {
  List heap;      /* of keys */
  List pending;   /* a stack of keys that are new, and may not need to enter the heap */
  uint64_t least; /* the key that last left the heap */
  List funnels;   /* of Funnel */
  uint32_t spare; /* the first funnel that is not waiting, or NONE. Its `arrival` is the next. */
} OpenList;

INLINE void open_list_open(OpenList *o, Scratch *scratch) {
  list_open(&o->heap, scratch, sizeof(uint64_t));
  list_open(&o->pending, scratch, sizeof(uint64_t));
  list_open(&o->funnels, scratch, sizeof(Funnel));
  o->least = 0;
  o->spare = NONE;
}

INLINE void open_list_close(OpenList *o) {
  list_close(&o->funnels);
  list_close(&o->pending);
  list_close(&o->heap);
}

INLINE Funnel *waiting_funnel(const OpenList *o, uint32_t index) {
  return (Funnel *)o->funnels.items + index;
}

INLINE void give_back_funnel(OpenList *o, uint32_t index) {
  waiting_funnel(o, index)->arrival = o->spare;
  o->spare = index;
}

/* A search that outgrows the stack is likely to need many. */
OUT_OF_LINE void add_spare_funnels(OpenList *o) {
  size_t first = o->funnels.count;
  list_reserve(&o->funnels, first < 64 ? 7 * first + 1 : first);
  o->funnels.count = o->funnels.capacity;
  for (size_t i = o->funnels.count; i-- > first;) give_back_funnel(o, (uint32_t)i);
}

/* The index of room for a funnel. */
ALWAYS_INLINE uint32_t take_funnel(OpenList *o) {
  if (!LIKELY(o->spare != NONE)) add_spare_funnels(o);
  uint32_t index = o->spare;
  o->spare = waiting_funnel(o, index)->arrival;
  return index;
}

ALWAYS_INLINE void open_list_add(OpenList *o, double estimate, uint32_t index, bool is_arrival) {
  LIST_PUSH(&o->pending, uint64_t,
            bits_of(positive(estimate)) >> 32 << 32 | (2 * index + is_arrival));
}

/* Takes the low half of a key with the least estimate, or returns false if that is not below a
 * limit. Keys enter the heap only now, so that no branch has had to wait for an estimate. */
INLINE bool open_list_take(OpenList *o, double limit, uint32_t *what) {
  list_reserve(&o->heap, o->pending.count);
  uint64_t key = UINT64_MAX;
  while (o->pending.count) {
    key = ((uint64_t *)o->pending.items)[--o->pending.count];
    if (key >> 32 <= o->least >> 32) break;
    key_heap_push(o->heap.items, o->heap.count++, key);
    key = UINT64_MAX;
  }
  if (key == UINT64_MAX) {
    if (!o->heap.count) return false;
    key = o->least = key_heap_pop(o->heap.items, o->heap.count--);
  }
  *what = (uint32_t)key;
  return double_from(key >> 32 << 32) < limit;
}

#endif
