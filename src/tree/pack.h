/* Packs a tree: its items fill the leaves in a given order, and the nodes of each level fill those
 * of the next. That is over ten times as fast as a build, and needs no memory but the tree's own,
 * which must be laid out for tree_node_bound nodes. Such a tree is never edited. The steps are:
 *
 *   1. set the frame, and call pack_item for each item;
 *   2. call pack_open, and set the leaves' lanes;
 *   3. call pack_branches.
 *
 * After the items have moved, setting the frame and the last two steps bring it up to date. */
#ifndef GEOM2D_TREE_PACK_H
#define GEOM2D_TREE_PACK_H

#include "build.h"

/* Sorts some items, no more than the tree has, along a Hilbert curve. They are the low halves of
 * the keys, which lie in the nodes that the leaves will not take. It spoils all other nodes. */
INTERNAL const uint64_t *tree_hilbert_order(Tree *tree, Source source);

INLINE void pack_item(Node *leaves, uint32_t place, uint32_t item) {
  leaves[place / FANOUT].child[place % FANOUT] = item;
}

/* Takes the leaves, and chooses their origins. */
INTERNAL void pack_open(Tree *tree, Source source);

INTERNAL void pack_branches(Tree *tree);

/* Whether the boxes below some node overlap so much that a search for a point would open many. */
INTERNAL bool tree_is_crowded(const Tree *tree);

/* Follows items that all moved by one vector, in constant time, by moving the frame. `magnitude`
 * is the sum of their largest coordinates before and after. Returns false, and leaves the tree out
 * of date, once their roundings add up to enough to blur it. */
INTERNAL bool tree_shift(Tree *tree, Vec by, double magnitude);

#endif
