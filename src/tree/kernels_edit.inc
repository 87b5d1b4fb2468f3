/* Part of kernels.inc: the loops over a node's lanes that building and editing a tree need. */

static TARGET unsigned K(used_lanes)(const Node *node) {
  unsigned bits = 0;
  EACH_VECTOR (i) bits |= K(bits)(WHERE(K(words)(node->child + i) != NONE)) << i;
  return bits;
}

/* The used lane whose box would grow least to take in another. Small boxes are favoured, and so are
 * those with a near centre: that draws overlapping boxes apart again as items come and go. */
static TARGET unsigned K(cheapest_lane)(const Node *node, const FloatBox *box) {
  uint32_t keys[FANOUT];
  EACH_VECTOR (i) {
    Floats min_x = K(floats)(node->min_x + i), min_y = K(floats)(node->min_y + i);
    Floats max_x = K(floats)(node->max_x + i), max_y = K(floats)(node->max_y + i);
    Floats before = (max_x - min_x) + (max_y - min_y);
    Floats after = (K(max)(max_x, K(splat)(box->max_x)) - K(min)(min_x, K(splat)(box->min_x))) +
                   (K(max)(max_y, K(splat)(box->max_y)) - K(min)(min_y, K(splat)(box->min_y)));
    Floats off_centre = K(max)(K(abs)((min_x + max_x) - (box->min_x + box->max_x)),
                               K(abs)((min_y + max_y) - (box->min_y + box->max_y)));
    Words key = K(as_words)(after - before + after * 0x1p-6f + off_centre * 0x1p-4f) & INT32_MAX;
    key |= WHERE(K(words)(node->child + i) == NONE);
    key = (key & ~(uint32_t)(FANOUT - 1)) | K(lane_numbers)(i);
    memcpy(keys + i, &key, sizeof key);
  }
  return K(lowest_key)(keys, 0) % FANOUT;
}

VECTOR Words K(min_as_words)(Words a, Words b) {
  return K(as_words)(K(min)(K(as_floats)(a), K(as_floats)(b)));
}

/* The least of sign * side over the used lanes, times sign. */
VECTOR float K(extreme)(const float *side, float sign) {
  Floats lowest = K(splat)(INFINITY);
  EACH_VECTOR (i) lowest = K(min)(K(floats)(side + i) * sign, lowest);
  Words bits = K(as_words)(lowest);
  FOLD(K(min_as_words), bits);
  float first;
  memcpy(&first, &bits, sizeof first);
  return first * sign;
}

/* Sets the box and the layers that cover a node. */
static TARGET void K(summarize)(const Node *node, Branch *summary) {
  Words layers = {0};
  EACH_VECTOR (i) layers |= K(words)(node->layers + i);
  FOLD(K(either), layers);
  summary->layers = K(first)(layers);
  summary->box = (FloatBox){{K(extreme)(node->min_x, 1), K(extreme)(node->min_y, 1),
                             K(extreme)(node->max_x, -1), K(extreme)(node->max_y, -1)}};
}
