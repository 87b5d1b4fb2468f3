#include "edge_tree.h"

#include "../tree/pack.h"
#include "../tree/validate.h"

static bool edge_footprint(const void *outline, uint32_t i, Footprint *footprint) {
  Piece edge = outline_edge(outline, i);
  *footprint = segment_footprint(edge.a, edge.b, ALL_LAYERS);
  return true;
}

INLINE Source edge_source(const Outline *o) { return (Source){o, o->edges, edge_footprint}; }

/* A ring goes by its first vertex. */
static bool ring_footprint(const void *outline, uint32_t ring, Footprint *footprint) {
  const Outline *o = outline;
  *footprint = (Footprint){box_at(o->vertices[o->ring_starts[ring]]), ALL_LAYERS, 0};
  return true;
}

static void order_by_rings(Outline *o) {
  const uint64_t *keys = tree_hilbert_order(o->tree, (Source){o, o->rings, ring_footprint});
  Node *leaves = o->tree->nodes;
  for (uint32_t k = 0, place = 0; k < o->rings; k++) {
    const uint32_t *starts = o->ring_starts + (uint32_t)keys[k];
    for (uint32_t i = starts[0], end = starts[1] - !o->closed; i < end; i++)
      pack_item(leaves, place++, i);
  }
}

static void order_by_edges(Outline *o) {
  const uint64_t *keys = tree_hilbert_order(o->tree, edge_source(o));
  for (uint32_t place = 0; place < o->edges; place++)
    pack_item(o->tree->nodes, place, (uint32_t)keys[place]);
}

/* Returns the flags of all its edges together. */
INLINE uint32_t fit_leaf(Node *leaf, uint32_t lanes, Frame frame, const Outline *o) {
  const Vec *vertices = o->vertices;
  const uint32_t *next = o->next;
  uint32_t all = 0;
  for (uint32_t lane = 0; lane < lanes; lane++) {
    uint32_t i = leaf->child[lane] & INDEX_BITS;
    Doubles a = doubles_load(vertices + i), b = doubles_load(vertices + next[i]);
    uint32_t flags = diagonal_flags(doubles_sub(b, a));
    FloatBox box = frame_corners(&frame, doubles_min(a, b), doubles_max(a, b));
    lane_set(leaf, lane, (Branch){box, i | ITEM_FLAG | flags, ALL_LAYERS});
    all |= flags;
  }
  return all;
}

/* Gives every node its boxes, for the order that the leaves have. */
static void fit_boxes(Outline *o) {
  Tree *tree = o->tree;
  pack_open(tree, edge_source(o));
  uint32_t flags = 0;
  for (uint32_t node = 0, left = o->edges, lanes; left > 0; node++, left -= lanes) {
    lanes = left < FANOUT ? left : FANOUT;
    Node *leaf = &tree->nodes[node];
    Frame frame = node_frame(tree, node);
    flags |= fit_leaf(leaf, lanes, frame, o);
    if (LIKELY(is_in_range(frame_box(&frame, o->bounds)))) continue;
    for (uint32_t lane = 0; lane < lanes; lane++)
      if (!is_in_range(lane_box(leaf, lane))) leaf->child[lane] &= ~DIAGONAL;
  }
  tree->has_diagonals = flags & DIAGONAL;
  pack_branches(tree);
}

INTERNAL void edge_tree_update(Outline *o) {
  ASSERT(!o->is_prepared && !o->grid);
  bool is_new = !o->tree->used;
  o->tree->frame = frame_fit(edge_source(o));
  if (is_new) order_by_rings(o);
  fit_boxes(o);
  if (is_new && tree_is_crowded(o->tree)) {
    order_by_edges(o);
    fit_boxes(o);
  }
  o->is_indexed = true;
  ASSERT(tree_is_valid(o->tree, edge_source(o)));
}

INTERNAL bool edge_tree_shift(Outline *o, Vec by, double magnitude) {
  ASSERT(o->is_indexed);
  if (!tree_shift(o->tree, by, magnitude)) return false;
  ASSERT(tree_is_valid(o->tree, edge_source(o)));
  return true;
}
