/* Binary heaps, as priority queues in an array that the caller owns. */
#ifndef GEOM2D_BASE_HEAP_H
#define GEOM2D_BASE_HEAP_H

#include "platform.h"

/* Defines two functions on a heap of `count` items of a type, whose first item is one that no other
 * comes `before`. The caller keeps the count.
 *
 *   NAME_push(items, count, item)   adds an item; there must be room for it
 *   NAME_pop(items, count)          removes and returns the first; there must be one */
/* NOLINTBEGIN(bugprone-macro-parentheses): Type is a type */
#define HEAP(name, Type, before)                                                                   \
  INLINE void name##_push(Type *items, size_t count, Type item) {                                  \
    size_t at = count;                                                                             \
    for (; at > 0 && before(item, items[(at - 1) / 2]); at = (at - 1) / 2)                         \
      items[at] = items[(at - 1) / 2];                                                             \
    items[at] = item;                                                                              \
  }                                                                                                \
  INLINE Type name##_pop(Type *items, size_t count) {                                              \
    ASSERT(count > 0);                                                                             \
    Type first = items[0], last = items[--count];                                                  \
    size_t at = 0;                                                                                 \
    for (size_t child; (child = 2 * at + 1) < count; at = child) {                                 \
      child += child + 1 < count && before(items[child + 1], items[child]);                        \
      if (!before(items[child], last)) break;                                                      \
      items[at] = items[child];                                                                    \
    }                                                                                              \
    items[at] = last;                                                                              \
    return first;                                                                                  \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
