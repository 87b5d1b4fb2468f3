#include "build.h"

#include "validate.h"

/* An item's place in the order of centres on each axis. */
typedef struct {
  uint32_t on[2];
} Rank;

typedef struct {
  Tree *tree;
  Source source;
  /* The source's index for each of the builder's, or NULL if they are the same. */
  const uint32_t *items;
  uint32_t leaf_size;
  uint64_t *keys[2]; /* by rank: the centre's sortable bits, then the item */
  Rank *sorted[2];   /* each range that is being built is in order on both axes */
  Rank *spare;
} Builder;

/* `words` has room for five for each of `count` items. */
static Builder builder_in(uint64_t *words, size_t count, Tree *tree, Source source,
                          uint32_t leaf_size) {
  return (Builder){tree,
                   source,
                   NULL,
                   leaf_size,
                   {words, words + count},
                   {(Rank *)(words + 2 * count), (Rank *)(words + 3 * count)},
                   (Rank *)(words + 4 * count)};
}

INLINE uint32_t source_index(const Builder *b, uint32_t item) {
  return b->items ? b->items[item] : item;
}

/* Puts an item at a position in the lists of keys. */
INLINE void builder_list(const Builder *b, size_t at, uint32_t item, Box box) {
  Vec centre = framed_centre(&b->tree->frame, box);
  b->keys[0][at] = sortable(centre.x) << 32 | item;
  b->keys[1][at] = sortable(centre.y) << 32 | item;
}

static double item_centre(const Builder *b, int axis, uint32_t item) {
  Footprint footprint;
  b->source.get(b->source.data, source_index(b, item), &footprint);
  Vec centre = box_centre(footprint.box);
  return axis ? centre.y : centre.x;
}

INLINE double builder_centre(const Builder *b, int axis, uint32_t position) {
  uint64_t key = b->keys[axis][b->sorted[axis][position].on[axis]];
  if (!LIKELY(!b->tree->is_local)) return item_centre(b, axis, (uint32_t)key);
  uint32_t bits = complemented((uint32_t)(key >> 32) ^ UINT32_C(0x80000000));
  float centre;
  memcpy(&centre, &bits, sizeof centre);
  return centre;
}

INLINE double builder_extent(const Builder *b, int axis, uint32_t start, uint32_t count) {
  return builder_centre(b, axis, start + count - 1) - builder_centre(b, axis, start);
}

INLINE int builder_longer_axis(const Builder *b, uint32_t start, uint32_t count) {
  return builder_extent(b, 1, start, count) > builder_extent(b, 0, start, count);
}

/* A local tree sorts by all the bits of the centres, one half at a time. */
static void builder_sort(const Builder *b, int axis, uint32_t count) {
  uint64_t *keys = b->keys[axis], *room = (uint64_t *)b->sorted[0];
  if (b->tree->is_local) {
    uint32_t *high_halves = (uint32_t *)b->spare; /* by item */
    for (uint32_t i = 0; i < count; i++) {
      uint32_t item = (uint32_t)keys[i];
      double centre = item_centre(b, axis, item);
      uint64_t bits = bits_of(centre == centre ? centre : 0);
      bits ^= (0 - (bits >> 63)) | UINT64_C(1) << 63;
      high_halves[item] = (uint32_t)(bits >> 32);
      keys[i] = bits << 32 | item;
    }
    radix_sort(keys, room, count, 32);
    for (uint32_t i = 0; i < count; i++)
      keys[i] = (uint64_t)high_halves[(uint32_t)keys[i]] << 32 | (uint32_t)keys[i];
  }
  radix_sort(keys, room, count, 32);
}

/* Brings the `lower` items that come first along an axis to the front of both lists. */
static void builder_split(const Builder *b, int axis, uint32_t start, uint32_t count,
                          uint32_t lower) {
  uint32_t pivot = b->sorted[axis][start + lower].on[axis];
  Rank *ranks = b->sorted[!axis] + start, *spare = b->spare;
  size_t low = 0;
  for (size_t i = 0; i < count; i++) {
    Rank rank = ranks[i];
    bool below = ranks[i].on[axis] < pivot;
    spare[i - low] = rank;
    ranks[low] = rank;
    low += below;
  }
  memcpy(ranks + low, spare, (count - lower) * sizeof(Rank));
}

INTERNAL Branch tree_summary(const Tree *tree, uint32_t node, uint32_t parent) {
  Branch summary = {.child = node};
  tree->kernels->summarize(&tree->nodes[node], &summary);
  summary.box = reframed(tree, summary.box, node, parent);
  return summary;
}

/* Floats tell items apart well over this many times their size. */
#define CLUSTER_SPAN 0x1p14

INTERNAL Vec frame_origin_near(const Frame *frame, Box box) {
  const Box finite = {{-0x1p200, -0x1p200}, {0x1p200, 0x1p200}};
  Vec centre = box_clamp(finite, vec_times(box_centre(box), frame->scale));
  double step = clamp(frame->grain * frame->scale * CLUSTER_SPAN, 0x1p-200, 0x1p200);
  Frame shared = frame_about(
      frame, vec(floor(centre.x / step + 0.5) * step, floor(centre.y / step + 0.5) * step));
  return frame_is_too_coarse(&shared, box) ? centre : shared.origin;
}

/* As tree_attach_node. */
INLINE void attach_item(Tree *tree, uint32_t node, unsigned lane, uint32_t item,
                        const Footprint *footprint) {
  if (lane == 0 && tree->is_local)
    tree->origins[node] = frame_origin_near(&tree->frame, footprint->box);
  tree_attach(tree, node, lane, item_branch(tree, node, item, *footprint));
}

INTERNAL void tree_attach_node(Tree *tree, uint32_t node, unsigned lane, uint32_t child) {
  if (lane == 0) tree->origins[node] = tree->origins[child];
  tree_attach(tree, node, lane, tree_summary(tree, child, node));
}

INTERNAL uint32_t tree_take_node(Tree *tree) {
  uint32_t node = tree->free_node;
  if (node == NONE) {
    node = tree->used++;
  } else {
    tree->free_node = tree->node_places[node];
    tree->free_count--;
  }
  ASSERT(node < tree->capacity);
  node_clear(&tree->nodes[node]);
  tree->origins[node] = tree->frame.origin;
  if (tree->edit_counts) tree->edit_counts[node] = 0;
  return node;
}

static uint32_t build_node(const Builder *b, uint32_t start, uint32_t count, uint32_t depth);

/* Shares a range of items evenly among some lanes of a node. */
static void build_lanes(const Builder *b, uint32_t start, uint32_t count, uint32_t depth,
                        uint32_t place, uint32_t lanes) {
  if (lanes <= 1) {
    tree_attach_node(b->tree, place / FANOUT, place % FANOUT,
                     build_node(b, start, count, depth + 1));
    return;
  }
  uint32_t half = lanes / 2, lower = count * half / lanes;
  builder_split(b, builder_longer_axis(b, start, count), start, count, lower);
  build_lanes(b, start, lower, depth, place, half);
  build_lanes(b, start + lower, count - lower, depth, place + half, lanes - half);
}

static uint32_t build_node(const Builder *b, uint32_t start, uint32_t count, uint32_t depth) {
  Tree *tree = b->tree;
  uint32_t node = tree_take_node(tree), per_lane = b->leaf_size;
  if (depth > tree->height) tree->height = depth;
  if (count <= b->leaf_size) {
    uint32_t items[FANOUT];
    Footprint footprints[FANOUT];
    /* One loop for each step lets the cache misses overlap. */
    for (uint32_t i = 0; i < count; i++)
      items[i] = source_index(b, (uint32_t)b->keys[0][b->sorted[0][start + i].on[0]]);
    for (uint32_t i = 0; i < count; i++) b->source.get(b->source.data, items[i], &footprints[i]);
    for (uint32_t i = 0; i < count; i++) attach_item(tree, node, i, items[i], &footprints[i]);
  } else {
    while (per_lane * FANOUT < count) per_lane *= FANOUT;
    build_lanes(b, start, count, depth, node * FANOUT, (count + per_lane - 1) / per_lane);
  }
  return node;
}

/* Ranks the items whose keys are at the front of the builder's lists. */
static void builder_rank(const Builder *b, uint32_t count) {
  for (int axis = 0; axis < 2; axis++) builder_sort(b, axis, count);
  uint32_t *x_ranks = (uint32_t *)b->spare; /* by item */
  for (uint32_t x = 0; x < count; x++) x_ranks[(uint32_t)b->keys[0][x]] = x;
  for (uint32_t y = 0; y < count; y++) {
    Rank rank = {{x_ranks[(uint32_t)b->keys[1][y]], y}};
    b->sorted[0][rank.on[0]] = rank;
    b->sorted[1][y] = rank;
  }
}

/* A node has one origin, so it blurs the items of all but one of the far-flung clusters that it
 * holds. A local tree therefore gives each cluster a subtree. With this many items, one takes no
 * more than its share of tree_node_bound, and with this many cuts they fit in MAX_HEIGHT. */
enum { LEAST_CLUSTER = 7 * FANOUT, MOST_CUTS = 16 };

/* How many items come before the gap between clusters that is nearest their middle; 0 if none. */
static uint32_t find_gap(const Builder *b, int axis, uint32_t start, uint32_t count) {
  double wide = b->tree->frame.grain * CLUSTER_SPAN;
  if (!(builder_extent(b, axis, start, count) > wide)) return 0;
  for (uint32_t lower = count / 2; lower >= LEAST_CLUSTER; lower--) {
    if (builder_extent(b, axis, start + lower - 1, 2) > wide) return lower;
    if (builder_extent(b, axis, start + count - lower - 1, 2) > wide) return count - lower;
  }
  return 0;
}

/* Lists a subtree for each cluster in a range, and returns the end of the list. */
static uint32_t *build_clusters(const Builder *b, uint32_t start, uint32_t count, uint32_t cuts,
                                uint32_t *roots) {
  bool may_cut = b->tree->is_local && cuts < MOST_CUTS && count >= 2 * LEAST_CLUSTER;
  for (int tries = 0; may_cut && tries < 2; tries++) {
    int axis = builder_longer_axis(b, start, count) ^ tries;
    uint32_t lower = find_gap(b, axis, start, count);
    if (!lower) continue;
    builder_split(b, axis, start, count, lower);
    roots = build_clusters(b, start, lower, cuts + 1, roots);
    return build_clusters(b, start + lower, count - lower, cuts + 1, roots);
  }
  *roots = build_node(b, start, count, 2);
  return roots + 1;
}

/* Gathers subtrees, in order, under one root. */
static uint32_t join_subtrees(Tree *tree, uint32_t *roots, uint32_t count) {
  for (uint32_t parents; count > 1; count = parents, tree->height++) {
    parents = (count + FANOUT - 1) / FANOUT;
    for (uint32_t i = 0, child = 0; i < parents; i++) {
      uint32_t parent = tree_take_node(tree);
      for (unsigned lane = 0; child < (i + 1) * count / parents; lane++)
        tree_attach_node(tree, parent, lane, roots[child++]);
      roots[i] = parent;
    }
  }
  return roots[0];
}

/* `roots` has room for the clusters. */
static uint32_t build_subtree(const Builder *b, uint32_t count, uint32_t *roots) {
  Tree *tree = b->tree;
  uint32_t height = tree->height;
  tree->height = 0;
  builder_rank(b, count);
  uint32_t root =
      join_subtrees(tree, roots, (uint32_t)(build_clusters(b, 0, count, 0, roots) - roots));
  if (height > tree->height) tree->height = height;
  return root;
}

INTERNAL void tree_build_leaves(Tree *tree, Source source, const uint32_t *items, uint32_t count,
                                uint32_t place, uint32_t lanes) {
  uint64_t words[5 * FANOUT * FANOUT];
  ASSERT(lanes <= count && count <= lanes * FANOUT && place % FANOUT + lanes <= FANOUT);
  Builder b = builder_in(words, count, tree, source, FULL_LEAVES);
  b.items = items;
  for (uint32_t i = 0; i < count; i++) {
    Footprint footprint;
    source.get(source.data, items[i], &footprint);
    builder_list(&b, i, i, footprint.box);
  }
  builder_rank(&b, count);
  build_lanes(&b, 0, count, 0, place, lanes);
}

INTERNAL void tree_build(Tree *tree, Source source, uint32_t leaf_size, Scratch *scratch) {
  List memory;
  size_t n = source.count;
  uint64_t *words =
      list_open_array(&memory, scratch, sizeof(uint64_t), 5 * n + n / LEAST_CLUSTER + 1);
  uint32_t *roots = (uint32_t *)(words + 5 * n);
  Builder b = builder_in(words, n, tree, source, leaf_size);
  Frame frame = tree->frame = frame_fit(source);
  tree->kernels = widest_kernels();
  tree->used = tree->height = tree->free_count = 0;
  tree->free_node = NONE;
  tree->has_diagonals = false;
  uint32_t too_small = 0;
  uint32_t usual = 0, oversized = 0; /* listed from the front, and from the back */
  for (uint32_t i = 0; i < source.count; i++) {
    Footprint footprint;
    if (!source.get(source.data, i, &footprint)) continue;
    too_small += frame_is_too_coarse(&frame, footprint.box);
    bool is_usual = box_size(footprint.box) <= OVERSIZED * frame.grain;
    builder_list(&b, is_usual ? usual++ : n - ++oversized, i, footprint.box);
  }
  tree->is_local = too_small > 4 * FANOUT;
  uint32_t first = tree->root = build_subtree(&b, usual, roots);
  if (oversized) { /* the median item is not, so there are others */
    for (int axis = 0; axis < 2; axis++) b.keys[axis] += n - oversized;
    tree->root = tree_take_node(tree);
    tree_attach_node(tree, tree->root, 0, first);
    tree_attach_node(tree, tree->root, 1, build_subtree(&b, oversized, roots));
  }
  list_close(&memory);
  ASSERT(tree_is_valid(tree, source));
}

INTERNAL Tree tree_in_scratch(List *memory, Source source, Scratch *scratch) {
  uint32_t nodes = tree_node_bound(source.count, FULL_LEAVES);
  Tree tree = {0};
  tree_lay_out(&tree, list_open_array(memory, scratch, 1, tree_bytes(nodes)), nodes);
  tree_build(&tree, source, FULL_LEAVES, scratch);
  return tree;
}
