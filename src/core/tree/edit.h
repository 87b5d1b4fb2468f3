/* Adding, removing and moving one item in a built tree. Nodes split when full and go when empty;
 * the owner restores the tree's quality now and then by building it again. Nothing here allocates.
 */
#ifndef GEOM2D_TREE_EDIT_H
#define GEOM2D_TREE_EDIT_H

#include "build.h"

/* Whether an insertion is sure to find the nodes that it needs. */
INLINE bool tree_has_room(const Tree *tree) {
  return tree->height < MAX_HEIGHT && tree->used + tree->height < tree->capacity;
}

/* An empty node with the same origin as another. */
static uint32_t tree_take_node(Tree *tree, uint32_t like) {
  uint32_t node = tree->free_node;
  if (node == NONE) node = tree_next_node(tree);
  else tree->free_node = tree->node_places[node];
  tree->origins[node] = tree->origins[like];
  return node;
}

INLINE bool float_box_covers(FloatBox a, FloatBox b) {
  return (a.min_x <= b.min_x) & (b.max_x <= a.max_x) & (a.min_y <= b.min_y) & (b.max_y <= a.max_y);
}

/* Widens the lanes above a node until they cover a branch. Only a build narrows them again. */
static void tree_cover(Tree *tree, uint32_t node, FloatBox box, uint32_t layers) {
  while (node != tree->root) {
    uint32_t place = tree->node_places[node];
    box = reframed(tree, box, node, place / FANOUT);
    node = place / FANOUT;
    Branch old = lane_branch(&tree->nodes[node], place % FANOUT);
    if (float_box_covers(old.box, box) && !(layers & ~old.layers)) return;
    box = (FloatBox){
        {(float)lesser(box.min_x, old.box.min_x), (float)lesser(box.min_y, old.box.min_y),
         (float)greater(box.max_x, old.box.max_x), (float)greater(box.max_y, old.box.max_y)}};
    lane_set(&tree->nodes[node], place % FANOUT, (Branch){box, old.child, layers | old.layers});
  }
}

/* Fits the lane above an edited node to it, with some play for its items to move in. */
static void tree_refit_above(Tree *tree, uint32_t node) {
  if (node == tree->root) return;
  uint32_t place = tree->node_places[node];
  Branch now = tree_summary(tree, node, place / FANOUT);
  FloatBox b = now.box;
  float play = ((b.max_x - b.min_x) + (b.max_y - b.min_y)) / 32;
  now.box = (FloatBox){{b.min_x - play, b.min_y - play, b.max_x + play, b.max_y + play}};
  lane_set(&tree->nodes[place / FANOUT], place % FANOUT, now);
  tree_cover(tree, place / FANOUT, now.box, now.layers);
}

/* Moves the further half of a full node, along its longer side, to a new node. */
static uint32_t split_node(Tree *tree, uint32_t index, Branch extra) {
  Node *node = &tree->nodes[index];
  FloatBox all = tree_summary(tree, index, index).box;
  int axis = all.max_y - all.min_y > all.max_x - all.min_x;
  Branch branches[FANOUT + 1];
  uint64_t keys[FANOUT + 1];
  for (unsigned i = 0; i <= FANOUT; i++) {
    branches[i] = i < FANOUT ? lane_branch(node, i) : extra;
    keys[i] =
        sortable((double)branches[i].box.sides[axis] + branches[i].box.sides[axis + 2]) << 32 | i;
  }
  insertion_sort(keys, FANOUT + 1);
  node_clear(node);
  uint32_t sibling = tree_take_node(tree, index);
  const unsigned half = FANOUT / 2;
  for (unsigned i = 0; i <= FANOUT; i++)
    tree_attach(tree, i < half ? index : sibling, i < half ? i : i - half,
                branches[(uint32_t)keys[i]]);
  return sibling;
}

static void insert_into(Tree *tree, uint32_t node, Branch branch) {
  unsigned used = tree->kernels->used_lanes(&tree->nodes[node]);
  if (used != (1u << FANOUT) - 1) {
    tree_attach(tree, node, lowest_bit(~used), branch);
    tree_refit_above(tree, node);
    return;
  }
  uint32_t sibling = split_node(tree, node, branch);
  if (node == tree->root) {
    tree->root = tree_take_node(tree, node);
    tree->node_places[node] = tree->root * FANOUT;
    tree->height++;
  }
  uint32_t place = tree->node_places[node];
  tree_attach(tree, place / FANOUT, place % FANOUT, tree_summary(tree, node, place / FANOUT));
  insert_into(tree, place / FANOUT, tree_summary(tree, sibling, place / FANOUT));
}

/* Needs tree_has_room. */
static void tree_insert(Tree *tree, uint32_t item, Footprint footprint) {
  uint32_t node = tree->root;
  Branch branch = item_branch(tree, node, item, footprint);
  for (;;) {
    const Node *at = &tree->nodes[node];
    uint32_t child = at->child[tree->kernels->cheapest_lane(at, &branch.box)];
    if (child & ITEM_FLAG) break; /* or the tree is empty */
    node = child;
    if (tree->is_local) branch = item_branch(tree, node, item, footprint);
  }
  insert_into(tree, node, branch);
}

static void remove_at(Tree *tree, uint32_t place) {
  uint32_t node = place / FANOUT;
  lane_clear(&tree->nodes[node], place % FANOUT);
  if (node == tree->root || tree->kernels->used_lanes(&tree->nodes[node])) {
    tree_refit_above(tree, node);
    return;
  }
  remove_at(tree, tree->node_places[node]);
  tree->node_places[node] = tree->free_node;
  tree->free_node = node;
}

static void tree_remove(Tree *tree, uint32_t item) { remove_at(tree, tree->item_places[item]); }

/* Moves an item, on the same layers, if it still fits in its leaf, which is how most moves end. */
ALWAYS_INLINE bool tree_nudge(Tree *tree, uint32_t item, Footprint footprint) {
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
