#include "edge_tree.h"

#include "../primitive/ring.h"
#include "../tree/validate.h"
#include "edge_grid.h"

static bool edge_footprint(const void *outline, uint32_t i, Footprint *footprint) {
  Piece edge = outline_edge(outline, i);
  *footprint = segment_footprint(edge.a, edge.b, ALL_LAYERS);
  return true;
}

INLINE Source edge_source(const Outline *o) { return (Source){o, o->edges, edge_footprint}; }

INTERNAL void edge_tree_build(Outline *o, Scratch *scratch) {
  tree_build(o->tree, edge_source(o), FULL_LEAVES, scratch);
}

INTERNAL void edge_tree_refit(Outline *o) {
  edge_grid_forget(o);
  if (o->tree->used) tree_refit(o->tree, edge_source(o));
}

/* Where x is between two bounds, in 16 bits with a zero before each. */
static uint64_t spread_share(double x, double low, double high) {
  uint32_t bits = bucket_of(buckets_across(low, high, 16), x);
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

static uint64_t z_order(Vec v, Box bounds) {
  return spread_share(v.x, bounds.min.x, bounds.max.x) << 1 |
         spread_share(v.y, bounds.min.y, bounds.max.y);
}

/* Fills the leaves in the order of some keys, whose low halves are rings. */
static void pack_leaves(Outline *o, const uint64_t *keys) {
  Tree *tree = o->tree;
  const Tree fixed = *tree; /* its frame can stay in registers */
  Node *leaf = NULL;
  for (uint32_t k = 0, lane = 0; k < o->rings; k++) {
    const uint32_t *starts = o->ring_starts + (uint32_t)keys[k];
    for (uint32_t i = starts[0], end = starts[1]; i < end; i++, lane = (lane + 1) % FANOUT) {
      if (lane == 0) leaf = &tree->nodes[tree_take_node(tree)];
      Footprint edge = segment_footprint(o->vertices[i], o->vertices[o->next[i]], ALL_LAYERS);
      lane_set(leaf, lane, item_branch(&fixed, 0, i, edge));
      tree->has_diagonals |= (edge.flags & DIAGONAL) != 0;
    }
  }
}

/* Gathers the nodes of each level, in order, under those of the next. */
static void pack_branches(Tree *tree) {
  tree->height = 1;
  for (uint32_t child = 0, end; (end = tree->used) > child + 1; tree->height++)
    for (uint32_t parent = 0, lane = 0; child < end; child++, lane = (lane + 1) % FANOUT) {
      if (lane == 0) parent = tree_take_node(tree);
      tree_attach(tree, parent, lane, tree_summary(tree, child, parent));
    }
  tree->root = tree->used - 1;
}

/* The rings are sorted along a Z-order curve, in the nodes that the leaves will not take. */
INTERNAL void edge_tree_pack(Outline *o) {
  Tree *tree = o->tree;
  tree->frame = frame_fit(edge_source(o));
  tree->kernels = widest_kernels();
  tree->free_node = NONE;
  uint64_t *keys = (uint64_t *)(void *)(tree->nodes + o->edges / FANOUT + 1);
  ASSERT((char *)(keys + 2 * (size_t)o->rings) <= (char *)(tree->nodes + tree->capacity));
  for (uint32_t ring = 0; ring < o->rings; ring++)
    keys[ring] = z_order(o->vertices[o->ring_starts[ring]], o->bounds) << 32 | ring;
  radix_sort(keys, keys + o->rings, o->rings, 32);
  pack_leaves(o, keys);
  pack_branches(tree);
  ASSERT(tree_is_valid(tree, edge_source(o)));
}

/* Only a build can give each node an origin, for edges that are too small for floats to tell apart.
 * It is worth its time if more than a few of a sample are such. */
INTERNAL void edge_tree_defer(Outline *o, Scratch *scratch) {
  enum { SAMPLED = 32, FEW_TOO_SMALL = 2 };
  if (o->edges <= FANOUT * FANOUT) return;
  Frame frame = frame_fit(edge_source(o));
  uint32_t too_small = 0;
  for (uint32_t i = 0; i < SAMPLED; i++)
    too_small +=
        frame_is_too_coarse(&frame, piece_bounds(outline_edge(o, i * (o->edges / SAMPLED))));
  if (too_small > FEW_TOO_SMALL) edge_tree_build(o, scratch);
}
