/* Part of kernels.inc: finding all pairs of items whose boxes meet, by walking the tree
 * against itself. */

/* A lane's box as another node measures it. */
VECTOR FloatBox K(lane_for)(const Tree *tree, const Node *node, unsigned lane, const Node *other) {
  return reframed(tree, lane_box(node, lane), (size_t)(node - tree->nodes),
                  (size_t)(other - tree->nodes));
}

/* The layers with which something on these layers could pair. */
VECTOR uint32_t K(partners)(const Pairing *pairing, uint32_t layers) {
  return (layers & pairing->mask_a ? pairing->mask_b : 0) |
         (layers & pairing->mask_b ? pairing->mask_a : 0);
}

static TARGET void K(pair_lanes)(const Tree *tree, const Node *a, unsigned i, const Node *b,
                                 unsigned j, Pairing *pairing);

/* Pairs the given lanes of a with the lanes of b that they meet; in one node, with later lanes. */
VECTOR void K(pair_nodes)(const Tree *tree, const Node *a, unsigned lanes, const Node *b,
                          Pairing *pairing) {
  /* First find the matches without a branch, as most lanes have none. */
  uint32_t matches[FANOUT + 1]; /* a lane of a, above a bit for each lane of b that it meets */
  unsigned count = 0;
  for (; lanes; lanes &= lanes - 1) {
    unsigned i = lowest_bit(lanes);
    unsigned met = K(meeting)(b, K(lane_for)(tree, a, i, b), K(partners)(pairing, a->layers[i]));
    met &= a == b ? ~1u << i : ~0u;
    /* Testing diagonals pays from four matches on. Each step here drops one match. */
    unsigned crowded = met & (met - 1);
    crowded &= crowded - 1;
    if (crowded & (crowded - 1) && a->child[i] & DIAGONAL && !tree->is_local)
      met &= ~K(lanes_beside)(a, i, b, (float)tree->frame.padding);
    matches[count] = i << FANOUT | met;
    count += met != 0;
  }
  if (!count) return;
  bool of_items = a->child[matches[0] >> FANOUT] & b->child[lowest_bit(matches[0])] & ITEM_FLAG;
  size_t found = pairing->count;
  matches[count] = 0;
  /* One loop takes every bit of every match, as a loop for each would mispredict its end. */
  for (uint32_t m = 0, match = matches[0]; match;) {
    unsigned i = match >> FANOUT, j = lowest_bit(match);
    match &= match - 1;
    uint32_t used_up = !(match << (32 - FANOUT)), next = matches[m + 1];
    m += used_up;
    match ^= (match ^ next) & (0 - used_up);
    if (of_items) {
      pairing->pairs[found][0] = a->child[i] & INDEX_BITS;
      pairing->pairs[found++][1] = b->child[j] & INDEX_BITS;
    } else {
      K(pair_lanes)(tree, a, i, b, j, pairing);
    }
  }
  if (of_items) pairing->count = found;
  if (pairing->count >= PAIR_BATCH) pairing->flush(pairing);
}

/* Pairs all that is below two lanes, of which at least one holds a node. */
static TARGET void K(pair_lanes)(const Tree *tree, const Node *a, unsigned i, const Node *b,
                                 unsigned j, Pairing *pairing) {
  if (b->child[j] & ITEM_FLAG) {
    K(pair_lanes)(tree, b, j, a, i, pairing);
    return;
  }
  bool is_item = a->child[i] & ITEM_FLAG;
  const Node *from = is_item ? a : &tree->nodes[a->child[i]];
  unsigned lanes = is_item ? 1u << i : K(meeting)(from, K(lane_for)(tree, b, j, from), ALL_LAYERS);
  K(pair_nodes)(tree, from, lanes, &tree->nodes[b->child[j]], pairing);
}

static TARGET void K(pair_up)(const Tree *tree, uint32_t index, Pairing *pairing) {
  const Node *node = &tree->nodes[index];
  unsigned lanes = K(used_lanes)(node);
  K(pair_nodes)(tree, node, lanes, node, pairing);
  for (; lanes; lanes &= lanes - 1) {
    unsigned i = lowest_bit(lanes);
    if (node->child[i] & ITEM_FLAG) return;
    if ((node->layers[i] & pairing->mask_a) && (node->layers[i] & pairing->mask_b))
      K(pair_up)(tree, node->child[i], pairing);
  }
}
