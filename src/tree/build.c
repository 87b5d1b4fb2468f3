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

INLINE Vec framed_centre(const Frame *frame, Box box) {
  return vec_sub(vec_times(box_centre(box), frame->scale), frame->origin);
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
  uint32_t bits = (uint32_t)(key >> 32);
  bits ^= ((bits >> 31) - 1) | UINT32_C(0x80000000);
  float centre;
  memcpy(&centre, &bits, sizeof centre);
  return centre;
}

INLINE double builder_extent(const Builder *b, int axis, uint32_t start, uint32_t count) {
  return builder_centre(b, axis, start + count - 1) - builder_centre(b, axis, start);
}

/* A local tree sorts by all the bits of the centres, one half at a time. */
static void builder_sort(const Builder *b, int axis, uint32_t count) {
  uint64_t *keys = b->keys[axis];
  for (unsigned half = !b->tree->is_local; half < 2; half++) {
    for (uint32_t i = 0; b->tree->is_local && i < count; i++) {
      double centre = item_centre(b, axis, (uint32_t)keys[i]);
      uint64_t bits = bits_of(centre == centre ? centre : 0);
      bits ^= (0 - (bits >> 63)) | UINT64_C(1) << 63;
      keys[i] = bits >> 32 * half << 32 | (uint32_t)keys[i];
    }
    radix_sort(keys, (uint64_t *)b->sorted[0], count, 32);
  }
}

/* Brings the `lower` items that come first along the longer axis to the front of both lists. */
static void builder_split(const Builder *b, uint32_t start, uint32_t count, uint32_t lower) {
  int axis = builder_extent(b, 1, start, count) > builder_extent(b, 0, start, count);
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

/* These two fill a node's lanes in order. It takes its origin from the first. */
INLINE void attach_item(Tree *tree, uint32_t node, unsigned lane, uint32_t item,
                        const Footprint *footprint) {
  const Box finite = {{-0x1p200, -0x1p200}, {0x1p200, 0x1p200}};
  if (lane == 0)
    tree->origins[node] =
        box_clamp(finite, vec_times(box_centre(footprint->box), tree->frame.scale));
  tree_attach(tree, node, lane, item_branch(tree, node, item, *footprint));
}

static void attach_node(Tree *tree, uint32_t node, unsigned lane, uint32_t child) {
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
    attach_node(b->tree, place / FANOUT, place % FANOUT, build_node(b, start, count, depth + 1));
    return;
  }
  uint32_t half = lanes / 2, lower = count * half / lanes;
  builder_split(b, start, count, lower);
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

static uint32_t build_subtree(const Builder *b, uint32_t count) {
  builder_rank(b, count);
  return build_node(b, 0, count, 2);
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

/* An item this many times the typical size would swell every node above it, so such items get a
 * subtree of their own. */
#define OVERSIZED 64.0
/* An item this small beside its distance from the origin is only a few dozen floats across. */
#define MIN_RELATIVE_SIZE 0x1p-19

INTERNAL bool frame_is_too_coarse(const Frame *frame, Box box) {
  double size = box_size(box);
  return (size > 0 ? size : frame->grain) * frame->scale <
         MIN_RELATIVE_SIZE * vec_max_norm(framed_centre(frame, box));
}

INTERNAL void tree_build(Tree *tree, Source source, uint32_t leaf_size, Scratch *scratch) {
  List memory;
  size_t n = source.count;
  uint64_t *words = list_open_array(&memory, scratch, sizeof(uint64_t), 5 * n + 1);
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
  uint32_t first = tree->root = build_subtree(&b, usual);
  if (oversized) { /* the median item is not, so there are others */
    for (int axis = 0; axis < 2; axis++) b.keys[axis] += n - oversized;
    tree->root = tree_take_node(tree);
    attach_node(tree, tree->root, 0, first);
    attach_node(tree, tree->root, 1, build_subtree(&b, oversized));
  }
  list_close(&memory);
  ASSERT(tree_is_valid(tree, source));
}

static void refit_node(Tree *tree, Source source, uint32_t index) {
  const Node *node = &tree->nodes[index];
  for (unsigned lane = 0; lane < FANOUT && node->child[lane] != NONE; lane++) {
    uint32_t child = node->child[lane] & INDEX_BITS;
    Footprint footprint;
    if (!(node->child[lane] & ITEM_FLAG)) {
      refit_node(tree, source, child);
      attach_node(tree, index, lane, child);
    } else if (source.get(source.data, child, &footprint)) {
      attach_item(tree, index, lane, child, &footprint);
    }
  }
}

INTERNAL void tree_refit(Tree *tree, Source source) {
  tree->frame = frame_fit(source);
  refit_node(tree, source, tree->root);
}

INTERNAL Tree tree_in_scratch(List *memory, Source source, Scratch *scratch) {
  uint32_t nodes = tree_node_bound(source.count, FULL_LEAVES);
  Tree tree = {0};
  tree_lay_out(&tree, list_open_array(memory, scratch, 1, tree_bytes(nodes)), nodes);
  tree_build(&tree, source, FULL_LEAVES, scratch);
  return tree;
}
