/* The tree over an outline's edges, which is made when it is first wanted. That takes no scratch
 * memory, and cannot fail.
 *
 * Edges that follow each other in a ring are nearly always close enough to share a node, so they
 * are packed in ring order, with no sorting. Where that would nest many boxes in one another, as in
 * a spiral, they are packed along a Hilbert curve instead.
 *
 * A move keeps the order, and leaves the boxes to be fitted again, but a translation only shifts
 * the tree. Where two edges tie, the last bits of an answer can depend on which a search meets
 * first. So that no read changes a later answer, the tree depends on the moves alone: the first
 * move fixes the order, and whether a translation shifts goes by the move before it. */
#ifndef GEOM2D_SHAPE_EDGE_TREE_H
#define GEOM2D_SHAPE_EDGE_TREE_H

#include "outline.h"

INTERNAL void edge_tree_update(Outline *o);

/* The tree of an outline that has one. Always read it through this. */
INLINE const Tree *edge_tree(Outline *o) {
  if (!LIKELY(o->is_indexed)) edge_tree_update(o);
  return o->tree;
}

/* tree_shift, for a tree that was up to date before the vertices moved. */
INTERNAL bool edge_tree_shift(Outline *o, Vec by, double magnitude);

#endif
