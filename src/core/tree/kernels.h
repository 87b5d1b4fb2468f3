/* The tree's inner loops, written once on vectors. widths.h includes this file once for each
 * width. Every width does the same arithmetic on each lane, so all give the same results. */
#include "lanes.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares i */
#define EACH_VECTOR(i) UNROLLED for (unsigned i = 0; i < FANOUT; i += LANES)

VECTOR unsigned K(meeting)(const Node *node, FloatBox box, uint32_t mask) {
  unsigned bits = 0;
  EACH_VECTOR (i) {
    Words meets = WHERE(K(floats)(node->min_x + i) <= box.max_x) &
                  WHERE(K(floats)(node->min_y + i) <= box.max_y) &
                  WHERE(K(floats)(node->max_x + i) >= box.min_x) &
                  WHERE(K(floats)(node->max_y + i) >= box.min_y);
    if (mask != ALL_LAYERS) meets &= WHERE((K(words)(node->layers + i) & mask) != 0);
    bits |= K(bits)(meets) << i;
  }
  return bits;
}

static TARGET uint32_t K(next_in_box)(Search *s) {
  const Node *nodes = s->tree->nodes;
  int depth = s->depth;
  const Node *node = depth < 0 ? &nodes[s->tree->root] : s->levels[depth].node;
  unsigned left = depth < 0 ? K(meeting)(node, s->box, s->mask) : (unsigned)s->levels[depth].next;
  depth += depth < 0;
  for (;;) {
    if (!left) {
      if (depth-- == 0) return NONE;
      node = s->levels[depth].node;
      left = (unsigned)s->levels[depth].next;
    }
    uint32_t child = node->child[lowest_bit(left)];
    left &= left - 1;
    s->levels[depth].node = node;
    s->levels[depth].next = left;
    if (child & ITEM_FLAG) {
      s->depth = depth;
      return child & INDEX_BITS;
    }
    depth += left != 0; /* a node with no lanes left needs no return visit */
    node = &nodes[child];
    left = K(meeting)(node, s->box, s->mask);
  }
}

VECTOR Floats K(slab_time)(const Node *node, unsigned i, size_t side, float from, float rate) {
  return (K(floats)((const char *)node + side + i * sizeof(float)) - from) * rate;
}

VECTOR Floats K(gap)(const float *min, const float *max, float low, float high) {
  return K(max)(K(splat)(0), K(max)(K(floats)(min) - high, low - K(floats)(max)));
}

/* How a point stands to the diagonals of some lanes. */
typedef struct {
  Floats width, rise; /* the diagonals */
  Floats side;        /* their cross products with the point */
  Floats doubt; /* more than `side` can be if the point is on an item; NaN if it is no diagonal */
} K(Standing);

/* With m the sum of the sizes of all coordinates involved, a box's corner and the point are each
 * within 2^-22 * m + padding of the truth on each axis, and the products round by under 2^-22 * m
 * for each unit of width + height. So does a cast's direction on its way there. The doubt allows
 * over twice all that. */
VECTOR K(Standing) K(standing)(const Node *node, unsigned i, float x, float y, float padding) {
  Words child = K(words)(node->child + i), falling = WHERE((child & FALLING) != 0);
  Floats min_x = K(floats)(node->min_x + i), min_y = K(floats)(node->min_y + i),
         max_y = K(floats)(node->max_y + i);
  Floats width = K(floats)(node->max_x + i) - min_x, height = max_y - min_y, girth = width + height;
  Floats rise = K(as_floats)(K(as_words)(height) ^ falling << 31);
  Floats start_y = K(as_floats)(K(select)(falling, K(as_words)(max_y), K(as_words)(min_y)));
  Floats size = (K(abs)(min_x) + K(abs)(min_y)) + (girth + (fabsf(x) + fabsf(y)));
  Words doubt = K(as_words)(girth * (size * 0x1p-19f + 8 * padding));
  doubt |= WHERE((child & DIAGONAL) == 0);
  return (K(Standing)){width, rise, width * (y - start_y) - rise * (x - min_x),
                       K(as_floats)(doubt)};
}

/* The times at which a cast is in the boxes, as keys. For a diagonal, a thin band along it is a
 * third slab; if its times are NaN, min and max pass over them. */
VECTOR Words K(cast_keys)(const Search *s, const Node *node, unsigned i) {
  Floats enter = K(max)(
      K(max)(K(splat)(0), K(slab_time)(node, i, s->x.entered, s->x.front, s->x.entering_rate)),
      K(slab_time)(node, i, s->y.entered, s->y.front, s->y.entering_rate));
  Floats leave = K(min)(K(slab_time)(node, i, s->x.left, s->x.back, s->x.leaving_rate),
                        K(slab_time)(node, i, s->y.left, s->y.back, s->y.leaving_rate));
  if (s->thin && node->child[0] & ITEM_FLAG) {
    K(Standing)
    at = K(standing)(node, i, s->box.min_x, s->box.min_y, (float)s->tree->frame.padding);
    Floats slowness = 1.0f / (at.rise * s->dx - at.width * s->dy);
    Floats first = (at.side - at.doubt) * slowness, second = (at.side + at.doubt) * slowness;
    enter = K(max)(K(min)(first, second), enter);
    leave = K(min)(K(max)(first, second), leave);
  }
  return (K(as_words)(enter) & INT32_MAX) | WHERE(enter > leave);
}

/* The lowest key that is at least `floor`; above any limit if there is none. */
VECTOR uint64_t K(lowest_key)(const uint32_t *keys, uint32_t floor) {
  Words lowest = K(words)(keys) - floor; /* keys below the floor wrap around to the top */
  EACH_VECTOR (i)
    if (i) lowest = K(least)(lowest, K(words)(keys + i) - floor);
  FOLD(K(least), lowest);
  return (uint64_t)K(first)(lowest) + floor;
}

/* A lane that is missed gets the highest key, and a free one the bits of a NaN. */
VECTOR void K(open_level)(const Search *s, Level *level, const Node *node) {
  PREFETCH(node->child);
  EACH_VECTOR (i) {
    Words key;
    if (s->kind == ALONG_CAST) {
      key = K(cast_keys)(s, node, i);
    } else {
      Floats x = K(gap)(node->min_x + i, node->max_x + i, s->box.min_x, s->box.max_x);
      Floats y = K(gap)(node->min_y + i, node->max_y + i, s->box.min_y, s->box.max_y);
      key = K(as_words)(x * x + y * y);
    }
    if (s->mask != ALL_LAYERS) key |= WHERE((K(words)(node->layers + i) & s->mask) == 0);
    key = (key & ~(uint32_t)(FANOUT - 1)) | K(lane_numbers)(i);
    memcpy(level->keys + i, &key, sizeof key);
  }
  level->node = node;
  level->next = K(lowest_key)(level->keys, 0);
}

static TARGET uint32_t K(next_in_order)(Search *s) {
  const Node *nodes = s->tree->nodes;
  Level *level = s->levels + (s->depth < 0 ? 0 : s->depth);
  if (s->depth < 0) K(open_level)(s, level, &nodes[s->tree->root]);
  for (;;) {
    while (level->next > s->limit)
      if (level == s->levels) return NONE;
      else level--;
    uint32_t key = (uint32_t)level->next, child = level->node->child[key % FANOUT];
    level->next = K(lowest_key)(level->keys, key + 1);
    if (child & ITEM_FLAG) {
      s->depth = (int)(level - s->levels);
      return child & INDEX_BITS;
    }
    level += level->next <= s->limit; /* a node with no lanes left needs no return visit */
    K(open_level)(s, level, &nodes[child]);
  }
}

static TARGET unsigned K(used_lanes)(const Node *node) {
  unsigned bits = 0;
  EACH_VECTOR (i) bits |= K(bits)(WHERE(K(words)(node->child + i) != NONE)) << i;
  return bits;
}

/* The layers with which something on these layers could pair. */
VECTOR uint32_t K(partners)(const Pairing *pairing, uint32_t layers) {
  return (layers & pairing->mask_a ? pairing->mask_b : 0) |
         (layers & pairing->mask_b ? pairing->mask_a : 0);
}

static TARGET void K(pair_lanes)(const Tree *tree, const Node *a, unsigned i, const Node *b,
                                 unsigned j, Pairing *pairing);

/* The lanes of b whose diagonals have all of the diagonal in a's lane on one side. */
static TARGET unsigned K(lanes_beside)(const Node *a, unsigned lane, const Node *b, float padding) {
  FloatBox box = lane_box(a, lane);
  bool falling = a->child[lane] & FALLING;
  unsigned bits = 0;
  EACH_VECTOR (i) {
    K(Standing) p = K(standing)(b, i, box.min_x, falling ? box.max_y : box.min_y, padding);
    K(Standing) q = K(standing)(b, i, box.max_x, falling ? box.min_y : box.max_y, padding);
    Floats doubt = p.doubt + q.doubt;
    bits |= K(bits)(WHERE(K(min)(p.side, q.side) > doubt) | WHERE(K(max)(p.side, q.side) < -doubt))
            << i;
  }
  return bits;
}

/* Pairs the given lanes of a with the lanes of b that they meet; in one node, with later lanes. */
VECTOR void K(pair_nodes)(const Tree *tree, const Node *a, unsigned lanes, const Node *b,
                          Pairing *pairing) {
  /* First find the matches without a branch, as most lanes have none. */
  uint32_t matches[FANOUT + 1];
  unsigned count = 0;
  for (; lanes; lanes &= lanes - 1) {
    unsigned i = lowest_bit(lanes);
    unsigned met = K(meeting)(b, lane_box(a, i), K(partners)(pairing, a->layers[i]));
    met &= a == b ? ~1u << i : ~0u;
    unsigned crowded = met & (met - 1);
    crowded &= crowded - 1;
    if (crowded & (crowded - 1) && a->child[i] & DIAGONAL)
      met &= ~K(lanes_beside)(a, i, b, (float)tree->frame.padding);
    matches[count] = i << FANOUT | met;
    count += met != 0;
  }
  if (!count) return;
  bool of_items = a->child[matches[0] >> FANOUT] & b->child[lowest_bit(matches[0])] & ITEM_FLAG;
  size_t found = pairing->count;
  matches[count] = 0;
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
  unsigned lanes = is_item ? 1u << i : K(meeting)(from, lane_box(b, j), ALL_LAYERS);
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

/* The used lane whose box would grow least to take in another, favouring small boxes. */
static TARGET unsigned K(cheapest_lane)(const Node *node, const FloatBox *box) {
  uint32_t keys[FANOUT];
  EACH_VECTOR (i) {
    Floats min_x = K(floats)(node->min_x + i), min_y = K(floats)(node->min_y + i);
    Floats max_x = K(floats)(node->max_x + i), max_y = K(floats)(node->max_y + i);
    Floats before = (max_x - min_x) + (max_y - min_y);
    Floats after = (K(max)(max_x, K(splat)(box->max_x)) - K(min)(min_x, K(splat)(box->min_x))) +
                   (K(max)(max_y, K(splat)(box->max_y)) - K(min)(min_y, K(splat)(box->min_y)));
    Words key = K(as_words)(after - before + after * 0x1p-6f) & INT32_MAX;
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
  summary->box = (FloatBox){K(extreme)(node->min_x, 1), K(extreme)(node->min_y, 1),
                            K(extreme)(node->max_x, -1), K(extreme)(node->max_y, -1)};
}

static const Kernels K(kernels) = {K(next_in_box),   K(next_in_order), K(pair_up),
                                   K(cheapest_lane), K(used_lanes),    K(summarize)};

#undef EACH_VECTOR
#undef FOLD
#undef WHERE
#undef VECTOR
#undef Words
#undef Floats
#undef X86_PREFIX
#undef TARGET
#undef LANES
