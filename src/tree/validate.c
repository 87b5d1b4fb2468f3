#include "validate.h"

typedef struct {
  const Tree *tree;
  Source source;
  uint32_t items, nodes; /* how many were reached */
} Validation;

static bool lane_holds_item(const Tree *tree, uint32_t node, Branch lane, Footprint item) {
  Frame frame = node_frame(tree, node);
  Box mapped = {vec_sub(vec_times(item.box.min, frame.scale), frame.origin),
                vec_sub(vec_times(item.box.max, frame.scale), frame.origin)};
  return box_covers(box_grown(box_of_floats(lane.box), tree->drift), mapped) &&
         !(item.layers & ~lane.layers);
}

static bool item_is_valid(Validation *validation, uint32_t item, const uint32_t *path,
                          uint32_t depth) {
  const Tree *tree = validation->tree;
  Footprint footprint;
  validation->items++;
  if (item >= validation->source.count ||
      !validation->source.get(validation->source.data, item, &footprint))
    return false;
  for (uint32_t i = 0; i <= depth; i++) {
    uint32_t node = path[i] / FANOUT;
    if (!lane_holds_item(tree, node, lane_branch(&tree->nodes[node], path[i] % FANOUT), footprint))
      return false;
  }
  return true;
}

/* `path` holds the place of each lane on the way down to this node. */
static bool node_is_valid(Validation *validation, uint32_t node, uint32_t *path, uint32_t depth) {
  const Tree *tree = validation->tree;
  if (node >= tree->used || depth >= tree->height || ++validation->nodes > tree->used) return false;
  uint32_t kinds = 0;
  for (uint32_t lane = 0; lane < FANOUT; lane++) {
    uint32_t child = tree->nodes[node].child[lane], index = child & INDEX_BITS;
    if (child == NONE) continue;
    bool is_item = child & ITEM_FLAG;
    const uint32_t *places = is_item ? tree->item_places : tree->node_places;
    path[depth] = node * FANOUT + lane;
    kinds |= 1u << is_item;
    if (!(is_item ? item_is_valid(validation, index, path, depth)
                  : node_is_valid(validation, index, path, depth + 1)) ||
        (places && places[index] != path[depth]))
      return false;
  }
  return kinds == 1 || kinds == 2 || (kinds == 0 && node == tree->root);
}

INTERNAL bool tree_is_valid(const Tree *tree, Source source) {
  Validation validation = {tree, source, 0, 0};
  uint32_t path[MAX_HEIGHT], items = 0;
  if (tree->used > tree->capacity || tree->height > MAX_HEIGHT ||
      !node_is_valid(&validation, tree->root, path, 0))
    return false;
  for (uint32_t node = tree->free_node; node != NONE; node = tree->node_places[node])
    validation.nodes++;
  Footprint footprint;
  for (uint32_t i = 0; i < source.count; i++) items += source.get(source.data, i, &footprint);
  return validation.items == items && validation.nodes == tree->used;
}
