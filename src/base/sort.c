#include "sort.h"

#include "vec.h"

INTERNAL void insertion_sort(uint64_t *keys, size_t count) {
  for (size_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    size_t at = i;
    for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

/* Up to this many keys are sorted by insertion, and from the fewer on they are dealt out first. */
enum { MOST_TO_INSERT = 64, FEWEST_TO_DEAL = 10 };

/* One pass of a bucket sort by the keys' high halves. It leaves most of them in their places, and
 * so spares an insertion sort the branch that it mispredicts for each. */
static void deal_out(uint64_t *keys, uint64_t *spare, size_t count) {
  uint64_t least = UINT32_MAX, most = 0, buckets = 2 * count;
  for (size_t i = 0; i < count; i++) {
    uint64_t high = keys[i] >> 32;
    least = high < least ? high : least;
    most = high > most ? high : most;
  }
  uint64_t rate = (buckets << 32) / (most - least + 1);
  uint8_t starts[2 * MOST_TO_INSERT] = {0}, key_bucket[MOST_TO_INSERT], total = 0;
  for (size_t i = 0; i < count; i++) {
    spare[i] = keys[i];
    key_bucket[i] = (uint8_t)(((keys[i] >> 32) - least) * rate >> 32);
    starts[key_bucket[i]]++;
  }
  for (size_t bucket = 0; bucket < buckets; bucket++) {
    uint8_t size = starts[bucket];
    starts[bucket] = total;
    total += size;
  }
  for (size_t i = 0; i < count; i++) keys[starts[key_bucket[i]]++] = spare[i];
}

INTERNAL void radix_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned first_bit) {
  ASSERT(count == (uint32_t)count);
  if (count <= MOST_TO_INSERT) {
    if (count >= FEWEST_TO_DEAL) deal_out(keys, spare, count);
    insertion_sort(keys, count);
    return;
  }
  uint64_t varying = 0, *from = keys, *to = spare;
  for (size_t i = 0; i < count; i++) varying |= keys[i] ^ keys[0];
  unsigned width = count < 200 ? 7 : count < 800 ? 9 : 11;
  for (unsigned shift = first_bit; shift < 64 && varying >> shift; shift += width) {
    while (!(varying >> shift & 1)) shift++;
    uint32_t starts[1 << 11], total = 0;
    size_t mask = ((size_t)1 << width) - 1;
    while ((varying >> shift & mask) <= mask / 2) mask /= 2;
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) starts[from[i] >> shift & mask]++;
    for (size_t digit = 0; digit <= mask; digit++) {
      uint32_t size = starts[digit];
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

static void list_sort_from(List *list, unsigned first_bit) {
  if (list->count < FEWEST_TO_DEAL) {
    insertion_sort(list->items, list->count);
    return;
  }
  List spare;
  /* More keys than radix_sort can count, which is 32 GB of them, are a memory error. */
  size_t wanted = list->count == (uint32_t)list->count ? list->count : SIZE_MAX;
  void *room = list_open_array(&spare, list->scratch, sizeof(uint64_t), wanted);
  radix_sort(list->items, room, list->count, first_bit);
  list_close(&spare);
}

INTERNAL void list_sort_keys(List *list) { list_sort_from(list, 0); }
INTERNAL void list_sort_ranks(List *list) { list_sort_from(list, 32); }

INTERNAL int vec_order(const void *a, const void *b) {
  return vec_compare(*(const Vec *)a, *(const Vec *)b);
}

/* `spare` has room for the lower half of the items. */
static void merge_sort(char *items, char *spare, size_t count, size_t size, Order order) {
  if (count < 2) return;
  char *upper = items + count / 2 * size, *end = items + count * size;
  merge_sort(items, spare, count / 2, size, order);
  merge_sort(upper, spare, count - count / 2, size, order);
  if (order(upper - size, upper) <= 0) return;
  char *lower = memcpy(spare, items, count / 2 * size);
  for (; items < upper; items += size) {
    char **next = upper < end && order(upper, lower) < 0 ? &upper : &lower;
    memcpy(items, *next, size);
    *next += size;
  }
}

INTERNAL void list_sort(List *list, Order order) {
  if (list->count < 2) return;
  List spare;
  char *room = list_open_array(&spare, list->scratch, 1, list->count / 2 * list->item_size);
  merge_sort(list->items, room, list->count, list->item_size, order);
  list_close(&spare);
}
