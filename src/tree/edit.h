/* Adding, removing and moving one item in a built tree, as in an R-tree: an item goes where it adds
 * least, and nodes split when full and go when empty.
 *
 * Edits leave leaves ragged and half empty. So each node counts the edits to its leaves, and now
 * and then has them built afresh. That is a few hundred items at most, however large the tree is.
 * Nothing here allocates. */
#ifndef GEOM2D_TREE_EDIT_H
#define GEOM2D_TREE_EDIT_H

#include "build.h"

/* The memory for a tree that is edited, and its layout. */
INLINE size_t editable_tree_bytes(size_t items, size_t nodes) {
  return (items + 2 * nodes) * sizeof(uint32_t) + tree_bytes(nodes);
}

INLINE void editable_tree_lay_out(Tree *tree, void *memory, uint32_t items, uint32_t nodes) {
  tree->item_places = memory;
  tree->node_places = tree->item_places + items;
  tree->edit_counts = tree->node_places + nodes;
  tree_lay_out(tree, tree->edit_counts + nodes, nodes);
}

/* Fills the arrays of a copy of a Tree that has been laid out again, with room enough. `items` is
 * the count of its source. */
INLINE void tree_copy_arrays(Tree *tree, const Tree *from, uint32_t items) {
  memcpy(tree->nodes, from->nodes, from->used * sizeof(Node));
  memcpy(tree->origins, from->origins, from->used * sizeof(Vec));
  if (!from->item_places) return;
  memcpy(tree->item_places, from->item_places, items * sizeof(uint32_t));
  memcpy(tree->node_places, from->node_places, from->used * sizeof(uint32_t));
  memcpy(tree->edit_counts, from->edit_counts, from->used * sizeof(uint32_t));
}

/* Whether an insertion is sure to find the nodes that it needs. */
INLINE bool tree_has_room(const Tree *tree) {
  return tree->height < MAX_HEIGHT && tree->used - tree->free_count + tree->height < tree->capacity;
}

/* The source has the item already. Needs tree_has_room. */
INTERNAL void tree_insert(Tree *tree, Source source, uint32_t item, Footprint footprint);

/* The source may still have the item. */
INTERNAL void tree_remove(Tree *tree, Source source, uint32_t item);

INLINE bool float_box_covers(FloatBox a, FloatBox b) {
  return (a.min_x <= b.min_x) & (b.max_x <= a.max_x) & (a.min_y <= b.min_y) & (b.max_y <= a.max_y);
}

/* Moves an item, on the same layers, if it still fits in its leaf, which is how most moves end. */
ALWAYS_INLINE bool tree_move_within_leaf(Tree *tree, uint32_t item, Footprint footprint) {
  uint32_t place = tree->item_places[item], leaf = place / FANOUT;
  Branch branch = item_branch(tree, leaf, item, footprint);
  if (leaf != tree->root) {
    uint32_t above = tree->node_places[leaf];
    if (!float_box_covers(lane_box(&tree->nodes[above / FANOUT], above % FANOUT),
                          reframed(tree, branch.box, leaf, above / FANOUT)))
      return false;
  }
  lane_set_box(&tree->nodes[leaf], place % FANOUT, branch.box);
  tree->nodes[leaf].child[place % FANOUT] = branch.child;
  tree->has_diagonals |= (branch.child & DIAGONAL) != 0;
  return true;
}

#endif
