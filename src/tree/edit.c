#include "edit.h"

/* An empty node with the same origin as another. */
static uint32_t take_node_like(Tree *tree, uint32_t like) {
  uint32_t node = tree_take_node(tree);
  tree->origins[node] = tree->origins[like];
  return node;
}

static void free_node(Tree *tree, uint32_t node) {
  tree->node_places[node] = tree->free_node;
  tree->free_node = node;
  tree->free_count++;
}

/* Widens the lanes above a node until they cover a branch. */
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

/* For a node that is not empty. */
static bool is_leaf(const Tree *tree, uint32_t node) {
  const Node *n = &tree->nodes[node];
  return n->child[lowest_bit(tree->kernels->used_lanes(n))] & ITEM_FLAG;
}

/* Fits the lane above an edited node to it. A leaf's box gets a margin for its items to move in. */
static void tree_refit_above(Tree *tree, uint32_t node) {
  if (node == tree->root) return;
  uint32_t place = tree->node_places[node];
  Branch now = tree_summary(tree, node, place / FANOUT);
  FloatBox b = now.box;
  float margin = is_leaf(tree, node) ? ((b.max_x - b.min_x) + (b.max_y - b.min_y)) / 32 : 0;
  now.box = (FloatBox){{b.min_x - margin, b.min_y - margin, b.max_x + margin, b.max_y + margin}};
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
  uint32_t sibling = take_node_like(tree, index);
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
    tree->root = take_node_like(tree, node);
    tree->node_places[node] = tree->root * FANOUT;
    tree->height++;
  }
  uint32_t place = tree->node_places[node];
  tree_attach(tree, place / FANOUT, place % FANOUT, tree_summary(tree, node, place / FANOUT));
  insert_into(tree, place / FANOUT, tree_summary(tree, sibling, place / FANOUT));
}

/* Empties a lane, and frees each node that this leaves empty. Returns the lowest that remains. */
static uint32_t remove_at(Tree *tree, uint32_t place) {
  uint32_t node = place / FANOUT;
  lane_clear(&tree->nodes[node], place % FANOUT);
  if (node == tree->root || tree->kernels->used_lanes(&tree->nodes[node])) {
    tree_refit_above(tree, node);
    return node;
  }
  uint32_t above = tree->node_places[node];
  free_node(tree, node);
  return remove_at(tree, above);
}

/* Frees the leaves of a node, lists their items, and moves its other children to its first lanes.
 * Returns how many of those there are. */
static uint32_t take_out_leaves(Tree *tree, uint32_t index, uint32_t *items, uint32_t *count) {
  Node *node = &tree->nodes[index];
  uint32_t kept = 0;
  for (unsigned lanes = tree->kernels->used_lanes(node); lanes; lanes &= lanes - 1) {
    Branch branch = lane_branch(node, lowest_bit(lanes));
    lane_clear(node, lowest_bit(lanes));
    if (!is_leaf(tree, branch.child)) {
      tree_attach(tree, index, kept++, branch);
      continue;
    }
    const Node *leaf = &tree->nodes[branch.child];
    for (unsigned used = tree->kernels->used_lanes(leaf); used; used &= used - 1)
      items[(*count)++] = leaf->child[lowest_bit(used)] & INDEX_BITS;
    free_node(tree, branch.child);
  }
  return kept;
}

/* Builds a node's leaves afresh, in no more nodes than they had, and narrows every lane above. */
static void repack_leaves(Tree *tree, Source source, uint32_t node) {
  uint32_t items[FANOUT * FANOUT], count = 0, free_before = tree->free_count;
  uint32_t kept = take_out_leaves(tree, node, items, &count);
  uint32_t leaves = (count + ROOMY_LEAVES - 1) / ROOMY_LEAVES,
           freed = tree->free_count - free_before;
  if (count)
    tree_build_leaves(tree, source, items, count, node * FANOUT + kept,
                      leaves < freed ? leaves : freed);
  tree->edit_counts[node] = 0;
  for (; node != tree->root; node = tree->node_places[node] / FANOUT) tree_refit_above(tree, node);
}

/* Counts an edit to one of a node's leaves. Repacking costs about as much as this many edits do. It
 * comes sooner while free nodes are scarce, as it gains some. */
enum { REPACK_EDITS = 256, SCARCE_REPACK_EDITS = 24 };

static void count_edit_below(Tree *tree, Source source, uint32_t node) {
  bool scarce = tree->used - tree->free_count > tree->capacity - tree->capacity / 16;
  if (++tree->edit_counts[node] >= (scarce ? SCARCE_REPACK_EDITS : REPACK_EDITS))
    repack_leaves(tree, source, node);
}

static void count_edit_of_leaf(Tree *tree, Source source, uint32_t leaf) {
  if (leaf != tree->root) count_edit_below(tree, source, tree->node_places[leaf] / FANOUT);
}

INTERNAL void tree_insert(Tree *tree, Source source, uint32_t item, Footprint footprint) {
  ASSERT(tree_has_room(tree));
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
  count_edit_of_leaf(tree, source, node);
}

INTERNAL void tree_remove(Tree *tree, Source source, uint32_t item) {
  uint32_t leaf = tree->item_places[item] / FANOUT;
  if (remove_at(tree, tree->item_places[item]) == leaf) count_edit_of_leaf(tree, source, leaf);
}
