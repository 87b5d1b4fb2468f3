/* The tree of boxes that indexes both a large outline's edges and a world's items.
 *
 * A node holds 16 float boxes side by side, so that one vector comparison tests them all. The
 * floats only rule things out: they are rounded outward, and callers decide on the doubles. */
#pragma once
#include "../plane.h"
#include "../scratch.h"

enum { FANOUT = 16, MAX_HEIGHT = 12 };

/* Flags in a child: it is an item and not a node; the item is just a diagonal of its box; that
 * diagonal runs from the least x and the greatest y. The other bits are the index. */
#define ITEM_FLAG UINT32_C(0x80000000)
#define DIAGONAL UINT32_C(0x40000000)
#define FALLING UINT32_C(0x20000000)
#define INDEX_BITS UINT32_C(0x1fffffff)
#define ALL_LAYERS UINT32_MAX

typedef struct {
  float min_x, min_y, max_x, max_y;
} FloatBox;

/* A free lane's box is NaN, which fails every test. A node's children are all items or all nodes.
 */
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

/* Maps the plane to floats as x * scale - origin, centred on the items and sized to them, so that
 * neither map coordinates nor extreme scales cost precision. */
typedef struct {
  Vec origin;
  double scale, padding;
  double grain; /* the size of a typical item */
} Frame;

typedef struct Kernels Kernels;

typedef struct {
  Node *nodes;
  const Kernels *kernels;
  Frame frame;
  uint32_t root, used, height;
  bool has_diagonals;
  /* Only a tree that is edited has these. A place is node * FANOUT + lane. */
  uint32_t *item_places, *node_places;
  uint32_t capacity, free_node;
} Tree;

/* What a tree knows of an item. */
typedef struct {
  Box box;
  uint32_t layers, flags;
} Footprint;

INLINE Footprint segment_footprint(Vec a, Vec b, uint32_t layers) {
  bool slanted = (a.x != b.x) & (a.y != b.y), falling = (a.x < b.x) != (a.y < b.y);
  return (Footprint){box_between(a, b), layers, slanted * DIAGONAL | falling * FALLING};
}

/* Where a tree gets its items. `get` returns false for an index that holds none. */
typedef struct {
  const void *data;
  uint32_t count;
  bool (*get)(const void *data, uint32_t index, Footprint *footprint);
} Source;

/* Nodes are read a cache line at a time. */
enum { NODE_ALIGNMENT = 64 };

INLINE Node *align_nodes(void *memory) {
  return (Node *)((char *)memory + (0 - (uintptr_t)memory) % NODE_ALIGNMENT);
}

INLINE FloatBox lane_box(const Node *node, unsigned lane) {
  return (FloatBox){node->min_x[lane], node->min_y[lane], node->max_x[lane], node->max_y[lane]};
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
  lane_set(node, lane, (Branch){{NAN, NAN, NAN, NAN}, NONE, 0});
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

/* Rounds down by more than a float's rounding and the double arithmetic before it. A lower bound
 * stops at 2^60, so the kernels never subtract one infinity from another. */
INLINE float frame_floor(const Frame *frame, double x, double origin) {
  double mapped = lesser(x * frame->scale - origin, 0x1p60);
  return (float)(mapped - (fabs(mapped) * 0x1p-23 + frame->padding));
}

INLINE FloatBox frame_box(const Frame *frame, Box box) {
  Vec origin = frame->origin;
  return (FloatBox){
      frame_floor(frame, box.min.x, origin.x), frame_floor(frame, box.min.y, origin.y),
      -frame_floor(frame, -box.max.x, -origin.x), -frame_floor(frame, -box.max.y, -origin.y)};
}

/* Whether no side was cut short at 2^60, so that the corners mean something. */
INLINE bool is_in_range(FloatBox b) {
  return (b.min_x > -0x1p59f) & (b.min_y > -0x1p59f) & (b.max_x < 0x1p59f) & (b.max_y < 0x1p59f);
}

INLINE Branch frame_item(const Frame *frame, uint32_t item, Footprint footprint) {
  FloatBox box = frame_box(frame, footprint.box);
  uint32_t flags = footprint.flags && is_in_range(box) ? footprint.flags : 0;
  return (Branch){box, item | ITEM_FLAG | flags, footprint.layers};
}

/* A search in progress. It takes a node's lanes in order of a key: the float bits of a lower bound
 * on the distance, with the lane in the last four. */
typedef enum { IN_BOX, ALONG_CAST, BY_DISTANCE } SearchKind;

typedef struct {
  uint32_t keys[FANOUT];
  const Node *node;
  uint64_t next; /* the lowest key not yet taken or, in a box search, a bit for each lane left */
} Level;

/* One axis of a cast. `entered` and `left` locate the side of a node's boxes that it meets first
 * and last; `front` and `back` are the matching sides of the box that is cast. */
typedef struct {
  size_t entered, left;
  float front, back, entering_rate, leaving_rate;
} Slab;

typedef struct Search {
  const Tree *tree;
  uint32_t (*advance)(struct Search *search);
  SearchKind kind;
  FloatBox box;
  Slab x, y;
  double pace; /* of a cast: how far it gets along its faster axis for each unit of t */
               /* A cast of a point, whose direction is this, can be tested against diagonals. */
  bool thin;
  float dx, dy;
  uint32_t mask, limit;
  int depth; /* -1 before the start */
  Level levels[MAX_HEIGHT];
} Search;

/* Collects pairs of items whose boxes meet, and hands them on in batches. */
enum { PAIR_BATCH = 256 };

typedef struct Pairing {
  uint32_t mask_a, mask_b;
  void (*flush)(struct Pairing *pairing);
  size_t count;
  uint32_t pairs[PAIR_BATCH + FANOUT * FANOUT][2];
} Pairing;

/* The routines of kernels.h, compiled for one vector width. */
struct Kernels {
  uint32_t (*next_in_box)(Search *search);
  uint32_t (*next_in_order)(Search *search);
  void (*pair_up)(const Tree *tree, uint32_t node, Pairing *pairing);
  unsigned (*cheapest_lane)(const Node *node, const FloatBox *box);
  unsigned (*used_lanes)(const Node *node);
  void (*summarize)(const Node *node, Branch *summary);
};
