#include "edge_tree.h"

#include "../tree/validate.h"
#include "ring.h"

static bool edge_footprint(const void *outline, uint32_t i, Footprint *footprint) {
  Piece edge = outline_edge(outline, i);
  *footprint = segment_footprint(edge.a, edge.b, ALL_LAYERS);
  return true;
}

INLINE Source edge_source(const Outline *o) { return (Source){o, o->edges, edge_footprint}; }

INTERNAL void edge_tree_build(Outline *o, Scratch *scratch) {
  tree_build(&o->tree, edge_source(o), FULL_LEAVES, scratch);
}

INTERNAL void edge_tree_refit(Outline *o) { tree_refit(&o->tree, edge_source(o)); }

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

/* Fills the lanes of a leaf from one on, with a run of a ring's edges. */
static void pack_run(Outline *o, Node *leaf, uint32_t lane, uint32_t first, uint32_t end) {
  const Frame frame = o->tree.frame;
  const Vec *vertices = o->vertices;
  uint32_t flags = 0;
  for (uint32_t i = first; i < end; i++, lane++) {
    Footprint edge = segment_footprint(vertices[i], vertices[o->next[i]], ALL_LAYERS);
    lane_set(leaf, lane,
             (Branch){frame_box(&frame, edge.box), i | ITEM_FLAG | edge.flags, ALL_LAYERS});
    flags |= edge.flags;
  }
  o->tree.has_diagonals |= (flags & DIAGONAL) != 0;
}

/* Fills the leaves in the order of some keys, whose low halves are rings. Returns how many leaves
 * start with an edge that is too small for floats. */
static uint32_t pack_leaves(Outline *o, const uint64_t *keys) {
  Tree *tree = &o->tree;
  uint32_t blurred = 0, lane = 0, leaf = 0;
  for (uint32_t k = 0; k < o->rings; k++) {
    const uint32_t *starts = o->ring_starts + (uint32_t)keys[k];
    for (uint32_t i = starts[0], run; i < starts[1]; i += run, lane = (lane + run) % FANOUT) {
      if (lane == 0) {
        leaf = tree_take_node(tree);
        blurred += frame_blurs(&tree->frame, piece_bounds(outline_edge(o, i)));
      }
      run = starts[1] - i < FANOUT - lane ? starts[1] - i : FANOUT - lane;
      pack_run(o, &tree->nodes[leaf], lane, i, i + run);
    }
  }
  return blurred;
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

/* A tree with more blurred leaves than this gives each node an origin, as only a full build can. */
enum { MOST_BLURRED_LEAVES = 4 };

INTERNAL void edge_tree_pack(Outline *o, Scratch *scratch) {
  Tree *tree = &o->tree;
  tree->frame = frame_fit(edge_source(o));
  tree->kernels = widest_kernels();
  tree->free_node = NONE;
  List keys;
  list_open(&keys, scratch, sizeof(uint64_t));
  for (uint32_t ring = 0; ring < o->rings; ring++)
    LIST_PUSH(&keys, uint64_t, z_order(o->vertices[o->ring_starts[ring]], o->bounds) << 32 | ring);
  list_sort_keys(&keys);
  bool suits_floats = is_in_range(frame_box(&tree->frame, o->bounds)) &&
                      pack_leaves(o, keys.items) <= MOST_BLURRED_LEAVES;
  list_close(&keys);
  if (suits_floats) pack_branches(tree);
  else edge_tree_build(o, scratch);
  ASSERT(tree_is_valid(tree, edge_source(o)));
}
