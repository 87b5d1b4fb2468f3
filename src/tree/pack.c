#include "pack.h"

#include "../base/hilbert.h"

typedef struct {
  Source source;
  double oversized;
  uint64_t *spare;
} ItemSort;

INLINE Box box_of_key(const ItemSort *sort, uint64_t key) {
  Footprint footprint;
  sort->source.get(sort->source.data, (uint32_t)key, &footprint);
  return footprint.box;
}

/* Like hilbert_sort, but for boxes, which go by their centres, and with the oversized ones last.
 * More than a leaf of them in one cell get a curve of their own, up to `depth` times over. The
 * order decides which of two edges that tie is reported. */
static void sort_items(const ItemSort *sort, uint64_t *keys, uint32_t count, unsigned depth) {
  Box bounds = box_at(box_centre(box_of_key(sort, keys[0])));
  for (uint32_t i = 1; i < count; i++)
    bounds = box_union(bounds, box_at(box_centre(box_of_key(sort, keys[i]))));
  unsigned levels = 3;
  while (count >> 2 * (levels - 2) && levels < 15) levels++;
  Vec low = vec_times(bounds.min, 0.5); /* halves cannot overflow */
  double side = vec_max_norm(vec_sub(vec_times(bounds.max, 0.5), low));
  if (side == 0) return;
  double last = (1u << levels) - 1;
  for (uint32_t i = 0; i < count; i++) {
    Box box = box_of_key(sort, keys[i]);
    Vec at = vec_sub(vec_times(box_centre(box), 0.5), low);
    uint64_t index =
        hilbert_index((uint32_t)(at.x / side * last), (uint32_t)(at.y / side * last), levels);
    index |= (uint64_t)(box_size(box) > sort->oversized) << 2 * levels;
    keys[i] = index << 32 | (uint32_t)keys[i];
  }
  radix_sort(keys, sort->spare, count, 32);
  for (uint32_t start = 0, end = 0; depth > 0 && start < count; start = end) {
    while (end < count && keys[end] >> 32 == keys[start] >> 32) end++;
    if (end - start > FANOUT) sort_items(sort, keys + start, end - start, depth - 1);
  }
}

INTERNAL const uint64_t *tree_hilbert_order(Tree *tree, Source source) {
  enum { MOST_NESTED_CURVES = 12 };
  uint64_t *keys = (uint64_t *)(void *)(tree->nodes + tree->capacity) - source.count;
  ItemSort sort = {source, OVERSIZED * tree->frame.grain, (uint64_t *)(void *)tree->nodes};
  ASSERT((void *)(tree->nodes + source.count / FANOUT + 1) <= (void *)keys);
  for (uint32_t i = 0; i < source.count; i++) keys[i] = i;
  if (source.count > 1) sort_items(&sort, keys, source.count, MOST_NESTED_CURVES);
  return keys;
}

static Box first_box(const Node *leaf, Source source) {
  Footprint footprint;
  source.get(source.data, leaf->child[0] & INDEX_BITS, &footprint);
  return footprint.box;
}

INTERNAL void pack_open(Tree *tree, Source source) {
  enum { FEW_BLURRED_LEAVES = 4 };
  uint32_t leaves = (source.count + FANOUT - 1) / FANOUT, blurred = 0;
  for (uint32_t place = source.count; place < leaves * FANOUT; place++)
    lane_clear(&tree->nodes[leaves - 1], place % FANOUT);
  for (uint32_t i = 0; leaves > FEW_BLURRED_LEAVES && i < leaves; i++)
    blurred += frame_is_too_coarse(&tree->frame, first_box(&tree->nodes[i], source));
  tree->is_local = blurred > FEW_BLURRED_LEAVES;
  for (uint32_t i = 0; i < leaves; i++)
    tree->origins[i] = tree->is_local
                           ? frame_origin_near(&tree->frame, first_box(&tree->nodes[i], source))
                           : tree->frame.origin;
  tree->used = leaves;
  tree->free_node = NONE;
  tree->drift = 0;
}

INTERNAL void pack_branches(Tree *tree) {
  tree->height = 1;
  for (uint32_t child = 0, end; (end = tree->used) > child + 1; tree->height++)
    for (uint32_t parent = 0, lane = 0; child < end; child++, lane = (lane + 1) % FANOUT) {
      if (lane == 0) parent = tree_take_node(tree);
      tree_attach_node(tree, parent, lane, child);
    }
  tree->root = tree->used - 1;
}

INLINE double float_box_area(FloatBox b) {
  return ((double)b.max_x - b.min_x) * ((double)b.max_y - b.min_y);
}

/* The summed area of the nodes below one, over its own, is how many of them a search opens for the
 * average point in it. For a coast that is about 1. */
#define MOST_NODES_OPENED 5.0

/* The area of a node and all those below it, or infinity if any is crowded. */
static double summed_area(const Tree *tree, uint32_t index, double own, uint32_t height) {
  const Node *node = &tree->nodes[index];
  double below = 0;
  for (unsigned lane = 0; lane < FANOUT && node->child[lane] != NONE; lane++) {
    double area = float_box_area(lane_box(node, lane));
    below += height > 2 ? summed_area(tree, node->child[lane], area, height - 1) : area;
  }
  return below > MOST_NODES_OPENED * own ? HUGE_VAL : own + below;
}

INTERNAL bool tree_is_crowded(const Tree *tree) {
  if (tree->used <= MOST_NODES_OPENED) return false;
  double area = float_box_area(tree_summary(tree, tree->root, tree->root).box);
  return summed_area(tree, tree->root, area, tree->height) == HUGE_VAL;
}

/* An item, the vector and the frame's origin each round by 2^-53 of their size, a few times. */
#define SHIFT_ERROR_BOUND 0x1p-50
/* As a share of the typical item. */
#define MOST_DRIFT 0x1p-6

INTERNAL bool tree_shift(Tree *tree, Vec by, double magnitude) {
  Frame *frame = &tree->frame;
  Vec origin = vec_step(frame->origin, by, frame->scale);
  double drift = SHIFT_ERROR_BOUND * (magnitude * frame->scale + vec_max_norm(origin));
  if (tree->is_local || !(tree->drift + drift < MOST_DRIFT * frame->grain * frame->scale))
    return false;
  tree->drift += drift;
  frame->origin = origin;
  frame->padding += 2 * drift; /* once for the items, and once for mapping a probe from there */
  return true;
}
