/* Part of kernels.inc: stepping a search to its next item. */

/* How far some intervals are from another: not above 0 if they meet, and NaN in a free lane. */
VECTOR Floats K(apart)(const float *min, const float *max, float low, float high) {
  return K(max)(K(floats)(min) - high, low - K(floats)(max));
}

VECTOR unsigned K(meeting)(const Node *node, FloatBox box, uint32_t mask) {
  unsigned bits = 0;
  EACH_VECTOR (i) {
    Floats x = K(apart)(node->min_x + i, node->max_x + i, box.min_x, box.max_x);
    Floats y = K(apart)(node->min_y + i, node->max_y + i, box.min_y, box.max_y);
    LaneMask meets = K(at_most)(K(max)(x, y), K(splat)(0));
    if (mask != ALL_LAYERS) meets &= K(share_a_bit)(K(words)(node->layers + i), mask);
    bits |= K(mask_bits)(meets) << i;
  }
  return bits;
}

static TARGET uint32_t K(next_in_box)(Search *s) {
  const Tree *tree = s->tree;
  int depth = s->depth;
  const Node *node = depth < 0 ? search_enter(s, tree, tree->root) : s->levels[depth].node;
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
    node = search_enter(s, tree, child);
    PREFETCH(node->child);
    left = K(meeting)(node, s->box, s->mask);
  }
}

VECTOR Floats K(slab_time)(const Node *node, unsigned i, size_t side, float from, float rate) {
  return (K(floats)((const char *)node + side + i * sizeof(float)) - from) * rate;
}

VECTOR Floats K(gap)(const float *min, const float *max, float low, float high) {
  return K(max)(K(splat)(0), K(apart)(min, max, low, high));
}

/* The times at which a cast is in the boxes, as keys. For a diagonal, a thin band along it is a
 * third slab; if its times are NaN, min and max pass over them. */
VECTOR Words K(cast_keys)(const Search *s, const Node *node, unsigned i) {
  Floats enter = K(max)(
      K(max)(K(splat)(0), K(slab_time)(node, i, s->x.entered, s->x.front, s->x.entering_rate)),
      K(slab_time)(node, i, s->y.entered, s->y.front, s->y.entering_rate));
  Floats leave = K(min)(K(slab_time)(node, i, s->x.left, s->x.back, s->x.leaving_rate),
                        K(slab_time)(node, i, s->y.left, s->y.back, s->y.leaving_rate));
  if (s->tests_diagonals && node->child[0] & ITEM_FLAG) {
    Diagonals at = K(diagonal_sides)(node, i, s->box.min_x, s->box.min_y, s->padding);
    Floats inverse_speed = 1.0f / (at.rise * s->dx - at.width * s->dy);
    Floats first = (at.side - at.error_bound) * inverse_speed,
           second = (at.side + at.error_bound) * inverse_speed;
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

/* A lane that is missed gets the highest key, and a free one the bits of a NaN.
 * Returns the lanes that are within the limit. */
VECTOR unsigned K(open_level)(const Search *s, Level *level, const Node *node) {
  unsigned within = 0;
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
    within |= K(mask_bits)(K(words_at_most)(key, s->limit)) << i;
  }
  return within;
}

/* A node with just one lane to take, as most have near the root, needs no order and no level. */
static TARGET uint32_t K(next_in_order)(Search *s) {
  const Tree *tree = s->tree;
  Level *above = s->levels + (s->depth < 0 ? 0 : s->depth); /* the first that is not in use */
  uint32_t child = s->depth < 0 ? tree->root : NONE;
  for (;;) {
    while (!(child & ITEM_FLAG)) { /* NONE has that flag too */
      const Node *node = search_enter(s, tree, child);
      unsigned within = K(open_level)(s, above, node);
      child = NONE;
      if (within & (within - 1)) {
        above->node = node;
        above->next = K(lowest_key)(above->keys, 0);
        above++;
      } else if (within) {
        child = node->child[lowest_bit(within)];
      }
    }
    if (child != NONE) {
      s->depth = (int)(above - s->levels);
      return child & INDEX_BITS;
    }
    for (;; above--) {
      if (above == s->levels) return NONE;
      if (above[-1].next <= s->limit) break;
    }
    Level *level = above - 1;
    uint32_t key = (uint32_t)level->next;
    child = level->node->child[key % FANOUT];
    level->next = K(lowest_key)(level->keys, key + 1);
  }
}
