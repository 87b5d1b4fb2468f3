/* The status of a plane sweep: the edges that the sweep line meets, from bottom to top.
 *
 * It is a doubly linked list between two sentinels. About one item in four also has a node in a
 * treap, so that a search takes logarithmic time while most changes touch only the list. */
#ifndef GEOM2D_ARRANGEMENT_STATUS_H
#define GEOM2D_ARRANGEMENT_STATUS_H

#include "../base/platform.h"

/* The first member of whatever the status holds. */
typedef struct StatusItem {
  struct StatusItem *below, *above;
  struct StatusNode *node; /* may be NULL */
} StatusItem;

typedef struct StatusNode {
  struct StatusNode *child[2], *parent;
  StatusItem *item;
  uint32_t priority;
} StatusNode;

typedef struct {
  StatusItem *bottom, *top;
  StatusNode *root, *unused, *freed;
  uint32_t random;
} SweepStatus;

/* `nodes` has room for as many as there will be items at one time. */
INLINE void status_open(SweepStatus *s, StatusItem *bottom, StatusItem *top, StatusNode *nodes) {
  *bottom = (StatusItem){NULL, top, NULL};
  *top = (StatusItem){bottom, NULL, NULL};
  *s = (SweepStatus){bottom, top, NULL, nodes, NULL, 1};
}

/* Gives an item of the list a node, and takes it away. */
INTERNAL void status_index(SweepStatus *s, StatusItem *item);
INTERNAL void status_unindex(SweepStatus *s, StatusItem *item);

INLINE void status_insert(SweepStatus *s, StatusItem *item, StatusItem *below) {
  *item = (StatusItem){below, below->above, NULL};
  below->above = item->above->below = item;
  s->random = s->random * 1664525 + 1013904223;
  if (s->random >> 30 == 0) status_index(s, item);
}

INLINE void status_remove(SweepStatus *s, StatusItem *item) {
  item->below->above = item->above;
  item->above->below = item->below;
  if (item->node) status_unindex(s, item);
}

/* Exchanges an item with the one above it. */
INLINE void status_swap(StatusItem *lower) {
  StatusItem *upper = lower->above, was_lower = *lower, was_upper = *upper;
  *upper = (StatusItem){was_lower.below, lower, was_lower.node};
  *lower = (StatusItem){upper, was_upper.above, was_upper.node};
  upper->below->above = upper;
  lower->above->below = lower;
  if (upper->node) upper->node->item = upper;
  if (lower->node) lower->node->item = lower;
}

/* The highest item that `is_under` something, or the bottom sentinel. That must hold up to some
 * item and no further. It is never asked of a sentinel. */
ALWAYS_INLINE StatusItem *status_search(const SweepStatus *s,
                                        bool (*is_under)(const StatusItem *, const void *),
                                        const void *something) {
  StatusItem *bounds[2] = {s->top, s->bottom};
  for (const StatusNode *node = s->root; node;) {
    bool under = is_under(node->item, something);
    bounds[under] = node->item;
    node = node->child[under];
  }
  StatusItem *found = bounds[1];
  while (found->above != bounds[0] && is_under(found->above, something)) found = found->above;
  return found;
}

#endif
