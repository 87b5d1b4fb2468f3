/* A bounding volume hierarchy: the tree of boxes that indexes both a large outline's edges and a
 * world's items.
 *
 * A node has 16 *lanes*, each with a float box and a child, stored side by side so that one vector
 * comparison tests them all. The floats only rule things out: they are rounded outward, and callers
 * decide on the doubles. */
#ifndef GEOM2D_TREE_NODE_H
#define GEOM2D_TREE_NODE_H

#include "../base/scratch.h"
#include "frame.h"

enum { FANOUT = 16, MAX_HEIGHT = 12 };

#define ALL_LAYERS UINT32_MAX

/* A free lane's box is NaN, which fails every test. A node's children are all items or
 * all nodes. */
typedef struct {
  float min_x[FANOUT], min_y[FANOUT], max_x[FANOUT], max_y[FANOUT];
  uint32_t child[FANOUT];
  uint32_t layers[FANOUT]; /* every layer that occurs below the lane */
} Node;

/* One lane's contents. */
typedef struct {
  FloatBox box;
  uint32_t child, layers;
} Branch;

typedef struct Kernels Kernels;

typedef struct {
  Node *nodes;
  const Kernels *kernels;
  Frame frame;
  uint32_t root, used, capacity, height;
  bool has_diagonals;
  /* Floats cannot tell apart small items that are far from the origin. In a tree with many of
   * those, each node's boxes are measured from an origin of its own. */
  bool is_local;
  Vec *origins;
  double drift; /* how far items may have strayed from their boxes: see tree_shift */
  /* Only a tree that is edited has these. A place is node * FANOUT + lane. */
  uint32_t *item_places, *node_places;
  uint32_t *edit_counts;          /* by node: the edits to its leaves since they were built */
  uint32_t free_node, free_count; /* unused nodes, which are chained through node_places */
} Tree;

/* Nodes are read a cache line at a time. */
enum { NODE_ALIGNMENT = 64 };

INLINE size_t tree_bytes(size_t nodes) {
  return NODE_ALIGNMENT + nodes * (sizeof(Node) + sizeof(Vec));
}

INLINE void tree_lay_out(Tree *tree, void *memory, uint32_t nodes) {
  tree->nodes = (Node *)((char *)memory + (0 - (uintptr_t)memory) % NODE_ALIGNMENT);
  tree->origins = (Vec *)(tree->nodes + nodes);
  tree->capacity = nodes;
}

INLINE Frame node_frame(const Tree *tree, size_t node) {
  return LIKELY(!tree->is_local) ? tree->frame : frame_about(&tree->frame, tree->origins[node]);
}

OUT_OF_LINE FloatBox box_between_origins(const Tree *tree, FloatBox box, size_t from, size_t to) {
  Frame frame = node_frame(tree, to);
  frame.scale = 1;
  return frame_box(&frame, box_moved(box_of_floats(box), tree->origins[from]));
}

/* A box of one node as another measures it. */
INLINE FloatBox reframed(const Tree *tree, FloatBox box, size_t from, size_t to) {
  bool is_same = LIKELY(!tree->is_local) || vec_equal(tree->origins[from], tree->origins[to]);
  return is_same ? box : box_between_origins(tree, box, from, to);
}

INLINE FloatBox lane_box(const Node *node, unsigned lane) {
  return (FloatBox){{node->min_x[lane], node->min_y[lane], node->max_x[lane], node->max_y[lane]}};
}

/* A box in doubles that holds all that is in a lane. */
INLINE Box lane_bounds(const Frame *frame, const Node *node, unsigned lane) {
  Box moved =
      box_moved(box_grown(box_of_floats(lane_box(node, lane)), frame->padding), frame->origin);
  double unit = 1 / frame->scale;
  return (Box){vec_times(moved.min, unit), vec_times(moved.max, unit)};
}

INLINE void lane_set_box(Node *node, unsigned lane, FloatBox box) {
  node->min_x[lane] = box.min_x;
  node->min_y[lane] = box.min_y;
  node->max_x[lane] = box.max_x;
  node->max_y[lane] = box.max_y;
}

INLINE Branch lane_branch(const Node *node, unsigned lane) {
  return (Branch){lane_box(node, lane), node->child[lane], node->layers[lane]};
}

INLINE void lane_set(Node *node, unsigned lane, Branch branch) {
  lane_set_box(node, lane, branch.box);
  node->child[lane] = branch.child;
  node->layers[lane] = branch.layers;
}

INLINE void lane_clear(Node *node, unsigned lane) {
  lane_set(node, lane, (Branch){{{NAN, NAN, NAN, NAN}}, NONE, 0});
}

INLINE void node_clear(Node *node) {
  memset(node, 0xff, offsetof(Node, layers)); /* all ones is both NaN and NONE */
  memset(node->layers, 0, sizeof node->layers);
}

/* Fills a lane, and notes the child's place if the tree keeps places. */
INLINE void tree_attach(Tree *tree, uint32_t node, unsigned lane, Branch branch) {
  lane_set(&tree->nodes[node], lane, branch);
  tree->has_diagonals |= (branch.child & DIAGONAL) != 0;
  uint32_t *places = branch.child & ITEM_FLAG ? tree->item_places : tree->node_places;
  if (places) places[branch.child & INDEX_BITS] = node * FANOUT + lane;
}

ALWAYS_INLINE Branch item_branch(const Tree *tree, uint32_t node, uint32_t item,
                                 Footprint footprint) {
  Frame frame = node_frame(tree, node);
  FloatBox box = frame_box(&frame, footprint.box);
  uint32_t flags = footprint.flags && is_in_range(box) ? footprint.flags : 0;
  return (Branch){box, item | ITEM_FLAG | flags, footprint.layers};
}

#endif
