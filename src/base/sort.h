/* Sorting. Spare room comes from a Scratch, as the C library's qsort may call malloc. */
#ifndef GEOM2D_BASE_SORT_H
#define GEOM2D_BASE_SORT_H

#include "scratch.h"

/* Sorts a few keys in place, in quadratic time. */
INTERNAL void insertion_sort(uint64_t *keys, size_t count);

/* Sorts keys in linear time, given that they are in order by their bits below `first_bit`. A key
 * is usually a rank in the high half over an index in the low. `spare` is as long as `keys`. */
INTERNAL void radix_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned first_bit);

/* Quantises a coordinate between two bounds to a whole number, for a key. It is monotone, however
 * it rounds or overflows. */
typedef struct {
  double low, scale, last;
} Buckets;

INLINE Buckets buckets_across(double low, double high, unsigned bits) {
  double places = (double)(UINT64_C(1) << bits);
  return (Buckets){low, places / greater(high - low, 0x1p-900), places - 1};
}

/* Infinity times 0 is NaN, which reads as 0, as all else then does. */
INLINE uint32_t bucket_of(Buckets r, double x) {
  return (uint32_t)lesser(greater((x - r.low) * r.scale, 0), r.last);
}

/* Sorts a list of uint64_t. */
INTERNAL void list_sort_keys(List *list);

/* The same in fewer passes, for a list in which keys with the same high half are equal. */
INTERNAL void list_sort_ranks(List *list);

/* Negative if `a` comes before `b`, positive if after, and 0 if either may come first. */
typedef int (*Order)(const void *a, const void *b);

/* vec_compare, for items that are or start with a Vec. */
INTERNAL int vec_order(const void *a, const void *b);

/* A stable merge sort of any list. */
INTERNAL void list_sort(List *list, Order order);

#endif
