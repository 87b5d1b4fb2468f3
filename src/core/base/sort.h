/* Sorting 64-bit keys in linear time, for building trees and for putting results in order. */
#ifndef GEOM2D_BASE_SORT_H
#define GEOM2D_BASE_SORT_H

#include "scratch.h"

static void insertion_sort(uint64_t *keys, size_t count) {
  for (size_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    size_t at = i;
    for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

/* Sorts keys that are already in order by their bits below `first_bit`. `spare` is as long. */
static void radix_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned first_bit) {
  if (count <= 40) {
    insertion_sort(keys, count);
    return;
  }
  uint64_t varying = 0, *from = keys, *to = spare;
  for (size_t i = 0; i < count; i++) varying |= keys[i] ^ keys[0];
  unsigned width = count < 200 ? 7 : count < 800 ? 9 : 11;
  for (unsigned shift = first_bit; shift < 64 && varying >> shift; shift += width) {
    while (!(varying >> shift & 1)) shift++;
    size_t starts[1 << 11], total = 0, mask = ((size_t)1 << width) - 1;
    while ((varying >> shift & mask) <= mask / 2) mask /= 2;
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[from[i] >> shift & mask]++;
    for (size_t digit = 0; digit <= mask; digit++) {
      size_t size = starts[digit];
      starts[digit] = total;
      total += size;
    }
    for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & mask]++] = from[i];
    uint64_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

/* Sorts a list of uint64_t. */
static void list_sort_keys(List *list) {
  if (list->count < 2) return;
  List spare;
  void *room = list_open_array(&spare, list->scratch, sizeof(uint64_t), list->count);
  radix_sort(list->items, room, list->count, 0);
  list_close(&spare);
}

#endif
