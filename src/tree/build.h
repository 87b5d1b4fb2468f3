/* Builds a tree in one go, by halving the items again and again across their longer extent. The
 * items are ranked on each axis once, so no layout can make this slower than n log n. */
#ifndef GEOM2D_TREE_BUILD_H
#define GEOM2D_TREE_BUILD_H

#include "../base/sort.h"
#include "widths.h"

/* How many items a leaf gets: a tree that will be edited keeps some lanes free. */
enum { FULL_LEAVES = FANOUT, ROOMY_LEAVES = 14 };

/* At least as many nodes as a build takes. Below a root, nodes are over half full and leaves nearly
 * full. Each of the two size classes may take two nodes more, and one joins them. */
INLINE uint32_t tree_node_bound(uint32_t count, uint32_t leaf_size) {
  return count / (leaf_size * 3 / 4) + 6;
}

/* The tree must be laid out for tree_node_bound nodes. */
INTERNAL void tree_build(Tree *tree, Source source, uint32_t leaf_size, Scratch *scratch);

/* A tree for the length of one call. Close `memory` after it. */
INTERNAL Tree tree_in_scratch(List *memory, Source source, Scratch *scratch);

/* The rest is for edit.c and pack.c. */

/* An item this many times the typical size would swell every node above it, so such items are kept
 * together. */
#define OVERSIZED 64.0

/* An origin near an item. It is on a coarse lattice if that will do, so that nodes which are near
 * each other share one, and a search need not measure itself again in each. */
INTERNAL Vec frame_origin_near(const Frame *frame, Box box);

/* Fills a node's lanes, in order. It takes its origin from the first. */
INTERNAL void tree_attach_node(Tree *tree, uint32_t node, unsigned lane, uint32_t child);

/* Shares up to FANOUT * FANOUT items among `lanes` new leaves, in the lanes from `place` on. */
INTERNAL void tree_build_leaves(Tree *tree, Source source, const uint32_t *items, uint32_t count,
                                uint32_t place, uint32_t lanes);

/* An empty node, which the tree must have room for. */
INTERNAL uint32_t tree_take_node(Tree *tree);

/* The branch that stands for a node in another. */
INTERNAL Branch tree_summary(const Tree *tree, uint32_t node, uint32_t parent);

/* Turns a float's sign and magnitude into two's complement, and back. */
INLINE uint32_t complemented(uint32_t bits) {
  uint32_t negative = 0 - (bits >> 31);
  return ((bits & INT32_MAX) ^ negative) - negative;
}

/* Bits that sort as a coordinate does, which may be NaN or too large for a float. A round number
 * ends in zeros whatever its sign, and a radix sort passes over those. */
INLINE uint64_t sortable(double x) {
  float rounded = (float)clamp(x, -0x1p100, 0x1p100);
  uint32_t bits;
  memcpy(&bits, &rounded, sizeof bits);
  return complemented(bits) ^ UINT32_C(0x80000000);
}

#endif
