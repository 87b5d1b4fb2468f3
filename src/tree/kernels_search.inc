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

/* Fills the batch from whole leaves, until it has more than a few items or there are no more. */
static TARGET uint32_t K(next_in_box)(Search *s) {
  const Tree *tree = s->tree;
  Level *above = s->levels + (s->depth < 0 ? 0 : s->depth); /* the first that is not in use */
  const Node *node = s->depth < 0 ? search_enter(s, tree, tree->root) : NULL;
  unsigned left = node ? K(meeting)(node, s->box, s->mask) : 0, count = 0;
  for (;;) {
    if (left && node->child[lowest_bit(left)] & ITEM_FLAG)
      for (; left; left &= left - 1) s->batch[count++] = node->child[lowest_bit(left)] & INDEX_BITS;
    if (!left) {
      if (above == s->levels || count > FEW_ITEMS) break;
      node = (--above)->node;
      left = (unsigned)above->next;
    }
    uint32_t child = node->child[lowest_bit(left)];
    above->node = node;
    above->next = left &= left - 1;
    above += left != 0; /* a node with no lanes left needs no return visit */
    node = search_enter(s, tree, child);
    PREFETCH(node->child);
    left = K(meeting)(node, s->box, s->mask);
  }
  s->depth = (int)(above - s->levels);
  s->batch[count] = NONE;
  s->count = count + (above == s->levels);
  s->taken = 1;
  return s->batch[0];
}

VECTOR Floats K(slab_time)(const Node *node, unsigned i, size_t side, float from, float rate) {
  return (K(floats)((const char *)node + side + i * sizeof(float)) - from) * rate;
}

VECTOR Floats K(gap)(const float *min, const float *max, float low, float high) {
  return K(max)(K(splat)(0), K(apart)(min, max, low, high));
}

/* The times at which a cast enters the boxes; `leave` gets those at which it leaves them or ends.
 * For a diagonal, a thin band along it is a third slab; if its times are NaN, min and max pass over
 * them. */
VECTOR Floats K(cast_times)(const Search *s, const Node *node, unsigned i, Floats *leave) {
  Floats enter = K(max)(
      K(max)(K(splat)(0), K(slab_time)(node, i, s->x.entered, s->x.front, s->rates.entering[0])),
      K(slab_time)(node, i, s->y.entered, s->y.front, s->rates.entering[1]));
  *leave = K(min)(K(min)(*leave, K(slab_time)(node, i, s->x.left, s->x.back, s->rates.leaving[0])),
                  K(slab_time)(node, i, s->y.left, s->y.back, s->rates.leaving[1]));
  if (s->tests_diagonals && node->child[0] & ITEM_FLAG) {
    Diagonals at = K(diagonal_sides)(node, i, s->box.min_x, s->box.min_y, s->padding);
    Floats inverse_speed = 1.0f / (at.rise * s->dx - at.width * s->dy);
    Floats first = (at.side - at.error_bound) * inverse_speed,
           second = (at.side + at.error_bound) * inverse_speed;
    enter = K(max)(K(min)(first, second), enter);
    *leave = K(min)(K(max)(first, second), *leave);
  }
  return enter;
}

/* The lowest key that is at least `floor`; above any limit if there is none. */
VECTOR uint64_t K(lowest_key)(const uint32_t *keys, uint32_t floor) {
  Words lowest = K(words)(keys) - floor; /* keys below the floor wrap around to the top */
  EACH_VECTOR (i)
    if (i) lowest = K(least)(lowest, K(words)(keys + i) - floor);
  FOLD(K(least), lowest);
  return (uint64_t)K(first)(lowest) + floor;
}

/* Returns the lanes that are within the limit. The others get the highest key. */
VECTOR unsigned K(open_level)(const Search *s, SearchKind kind, Level *level, const Node *node) {
  unsigned bits = 0;
  PREFETCH(node->child);
  EACH_VECTOR (i) {
    Floats least, most = K(splat)(s->reach);
    if (kind == ALONG_CAST) {
      least = K(cast_times)(s, node, i, &most);
    } else {
      Floats x = K(gap)(node->min_x + i, node->max_x + i, s->box.min_x, s->box.max_x);
      Floats y = K(gap)(node->min_y + i, node->max_y + i, s->box.min_y, s->box.max_y);
      least = x * x + y * y;
    }
    LaneMask within = K(at_most)(least, most);
    if (s->mask != ALL_LAYERS) within &= K(share_a_bit)(K(words)(node->layers + i), s->mask);
    Words key = (K(as_words)(least) & (INT32_MAX & ~(uint32_t)(FANOUT - 1))) | K(lane_numbers)(i);
    key = K(or_all_ones)(within, key);
    memcpy(level->keys + i, &key, sizeof key);
    bits |= K(mask_bits)(within) << i;
  }
  return bits;
}

/* A node with just one lane to take, as most have near the root, needs no order and no level. */
VECTOR uint32_t K(next_in_order)(Search *s, SearchKind kind) {
  const Tree *tree = s->tree;
  Level *above = s->levels + (s->depth < 0 ? 0 : s->depth); /* the first that is not in use */
  uint32_t child = s->depth < 0 ? tree->root : NONE;
  while (child == NONE || !(child & ITEM_FLAG)) {
    uint64_t key;
    if (child == NONE) {
      do {
        if (above == s->levels) return NONE;
        key = (--above)->next;
      } while (key > s->limit);
    } else {
      const Node *node = search_enter(s, tree, child);
      unsigned within = K(open_level)(s, kind, above, node);
      /* Stored before the branch, this goes on being worked out if that is mispredicted. */
      above->next = key = K(lowest_key)(above->keys, 0);
      if (!(within & (within - 1))) {
        child = within ? node->child[lowest_bit(within)] : NONE;
        continue;
      }
      above->node = node;
    }
    child = above->node->child[key % FANOUT];
    above->next = K(lowest_key)(above->keys, (uint32_t)key + 1);
    above++;
  }
  s->depth = (int)(above - s->levels);
  return child & INDEX_BITS;
}

static TARGET uint32_t K(next_along_cast)(Search *s) { return K(next_in_order)(s, ALONG_CAST); }
static TARGET uint32_t K(next_by_distance)(Search *s) { return K(next_in_order)(s, BY_DISTANCE); }
