/* Searches of a tree: for the items in a box, near a box, or along a cast. Each is an iterator that
 * yields a superset of the items that could matter, and the caller tests them exactly:
 *
 *   search_box(&search, tree, box, mask);
 *   for (uint32_t item; (item = search_next(&search)) != NONE;) ...
 */
#ifndef GEOM2D_TREE_SEARCH_H
#define GEOM2D_TREE_SEARCH_H

#include "widths.h"

#define NO_LIMIT UINT32_C(0x7f80000f) /* the key of infinity, in the last lane */

ALWAYS_INLINE void search_open(Search *s, const Tree *tree, SearchKind kind, Box box,
                               uint32_t mask) {
  s->tree = tree;
  s->advance = tree->kernels->advance[kind];
  s->kind = kind;
  s->probe = box;
  search_measure(s, &tree->frame);
  s->mask = mask;
  s->limit = NO_LIMIT;
  s->reach = INFINITY;
  s->depth = -1;
  s->taken = s->count = 0;
}

/* Not to be called again once it has returned NONE. */
INLINE uint32_t search_next(Search *s) {
  return s->taken < s->count ? s->batch[s->taken++] : s->advance(s);
}

OUT_OF_LINE void search_box(Search *s, const Tree *tree, Box box, uint32_t mask) {
  search_open(s, tree, IN_BOX, box, mask);
}

/* Items near a box, roughly nearest first. */
OUT_OF_LINE void search_near(Search *s, const Tree *tree, Box box, uint32_t mask) {
  search_open(s, tree, BY_DISTANCE, box, mask);
}

/* A relative margin that covers the kernels' few float roundings, and the error in a computed
 * distance or t. */
#define KERNEL_ERROR_BOUND 0x1p-20

/* Passes over what is certainly beyond a distance or, on a cast, beyond a t that is not negative.
 */
INLINE void search_limit(Search *s, double limit) {
  if (s->kind == IN_BOX) return;
  if (s->kind == ALONG_CAST) {
    s->reach = (float)((limit + DBL_MIN) * s->speed + 0x1p-40);
  } else {
    limit = limit * s->tree->frame.scale * (1 + KERNEL_ERROR_BOUND) + 0x1p-40;
    s->reach = (float)lesser(limit * limit, HUGE_VAL);
  }
  memcpy(&s->limit, &s->reach, sizeof s->reach);
  s->limit |= FANOUT - 1;
}

INLINE Slab slab_of(double velocity, size_t min_side) {
  size_t backward = bits_of(velocity) >> 63, across = offsetof(Node, max_x);
  return (Slab){min_side + backward * across, min_side + (1 - backward) * across, 0, 0};
}

/* A rate is the cast's speed on its faster axis over its velocity on this one, so it is at least 1
 * in size. The cap keeps 0 * infinity away, and is high enough that a box's padding outlasts any
 * cast. */
ALWAYS_INLINE void rates_of(Rates *rates, Doubles velocity, double speed) {
  Doubles rate = doubles_div(doubles_splat(speed), velocity);
  rate = doubles_min(doubles_max(rate, doubles_splat(-0x1p110)), doubles_splat(0x1p110));
  doubles_to_floats(rates->all, doubles_mul(rate, doubles_splat(1 - KERNEL_ERROR_BOUND)),
                    doubles_mul(rate, doubles_splat(1 + KERNEL_ERROR_BOUND)));
}

/* A box that holds all that another passes over, whatever was rounded on the way. */
ALWAYS_INLINE Box swept_box(Box box, Vec step, double steps) {
  Box swept = box_union(box, box_moved(box, vec_times(step, steps)));
  return box_grown(swept, box_magnitude(swept) * 0x1p-30 + DBL_MIN);
}

/* As search_box, but it gives up and returns false if there are more than a few items. */
ALWAYS_INLINE bool search_few(Search *s, const Tree *tree, Box box, uint32_t mask) {
  search_open(s, tree, IN_BOX, box, mask);
  s->advance(s);
  s->taken = 0;
  return s->depth == 0 && s->count <= FEW_ITEMS + 1;
}

/* Items that a box meets as it travels along a span, up to t = limit. They come roughly in
 * order, unless the cast is short and has only a few around it: then ordering would cost more
 * than it saves. */
ALWAYS_INLINE void search_cast(Search *s, const Tree *tree, Box box, Span along, double limit,
                               uint32_t mask) {
  Vec d = span_vec(along);
  double speed = vec_max_norm(d);
  if (speed == 0) {
    search_box(s, tree, box, mask);
    return;
  }
  if (speed * limit <= tree->frame.grain && search_few(s, tree, swept_box(box, d, limit), mask))
    return;
  s->speed = speed * tree->frame.scale * (1 + KERNEL_ERROR_BOUND) + DBL_MIN;
  if (!LIKELY(speed <= DBL_MAX)) {
    d = vec_sub(vec_times(along.to, 0.5), vec_times(along.from, 0.5));
    speed = vec_max_norm(d);
  }
  s->x = slab_of(d.x, offsetof(Node, min_x));
  s->y = slab_of(d.y, offsetof(Node, min_y));
  rates_of(&s->rates, doubles(d.x, d.y), speed);
  search_open(s, tree, ALONG_CAST, box, mask);
  Doubles direction = doubles_div(doubles(d.x, d.y), doubles_splat(speed));
  s->dx = (float)lane_of(direction, 0);
  s->dy = (float)lane_of(direction, 1);
  search_limit(s, limit);
}

/* Hands every pair of items whose boxes meet, and whose layers suit the masks, to `flush`. */
static void tree_pairs(const Tree *tree, Pairing *pairing) {
  pairing->count = 0;
  tree->kernels->pair_up(tree, tree->root, pairing);
  pairing->flush(pairing);
}

#endif
