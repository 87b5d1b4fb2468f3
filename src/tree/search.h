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
  s->advance = kind == IN_BOX ? tree->kernels->next_in_box : tree->kernels->next_in_order;
  s->kind = kind;
  s->probe = box;
  search_measure(s, &tree->frame);
  s->mask = mask;
  s->limit = NO_LIMIT;
  s->depth = -1;
}

/* Not to be called again once it has returned NONE. */
INLINE uint32_t search_next(Search *s) { return s->advance(s); }

INLINE void search_box(Search *s, const Tree *tree, Box box, uint32_t mask) {
  search_open(s, tree, IN_BOX, box, mask);
}

/* Items near a box, roughly nearest first. */
INLINE void search_near(Search *s, const Tree *tree, Box box, uint32_t mask) {
  search_open(s, tree, BY_DISTANCE, box, mask);
}

/* Passes over what is certainly beyond a distance or, on a cast, beyond a t. The margin covers the
 * kernels' few float roundings, and the error in a computed distance or t. */
INLINE void search_limit(Search *s, double limit) {
  if (s->kind == IN_BOX) return;
  if (s->kind == ALONG_CAST) limit = (limit + DBL_MIN) * s->speed;
  limit = limit * s->tree->frame.scale * (1 + 0x1p-20) + 0x1p-40;
  float key = (float)(s->kind == ALONG_CAST ? limit : limit * limit);
  memcpy(&s->limit, &key, sizeof key);
  s->limit |= FANOUT - 1;
}

/* The slab for one axis of a cast. `inverse_speed` is the cast's speed on its faster axis over its
 * velocity on this one, so it is at least 1 in size. Times of entering err early and times of
 * leaving late. The cap keeps 0 * infinity away, and is high enough that a box's padding outlasts
 * any cast. */
INLINE Slab slab_of(double inverse_speed, size_t min_side) {
  size_t backward = bits_of(inverse_speed) >> 63, across = offsetof(Node, max_x);
  float rate = (float)copysign(lesser(fabs(inverse_speed), 0x1p110), inverse_speed);
  return (Slab){
      min_side + backward * across, min_side + (1 - backward) * across, 0, 0, rate * (1 - 0x1p-20f),
      rate * (1 + 0x1p-20f)};
}

/* A box that holds all that another passes over, whatever was rounded on the way. */
ALWAYS_INLINE Box swept_box(Box box, Vec step, double steps) {
  Box swept = box_union(box, box_moved(box, vec_times(step, steps)));
  return box_grown(swept, box_magnitude(swept) * 0x1p-30 + DBL_MIN);
}

static uint32_t next_of_few(Search *s) { return s->few[s->depth++]; }

/* As search_box, but it gives up and returns false if there are more than a few items. */
ALWAYS_INLINE bool search_few(Search *s, const Tree *tree, Box box, uint32_t mask) {
  search_box(s, tree, box, mask);
  for (int count = 0; (s->few[count] = search_next(s)) != NONE; count++)
    if (count == FEW_ITEMS) return false;
  s->advance = next_of_few;
  s->depth = 0;
  return true;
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
  s->speed = speed;
  if (!LIKELY(speed <= DBL_MAX)) {
    d = vec_sub(vec_times(along.to, 0.5), vec_times(along.from, 0.5));
    speed = vec_max_norm(d);
  }
  s->x = slab_of(speed / d.x, offsetof(Node, min_x));
  s->y = slab_of(speed / d.y, offsetof(Node, min_y));
  search_open(s, tree, ALONG_CAST, box, mask);
  s->dx = (float)(d.x / speed);
  s->dy = (float)(d.y / speed);
  search_limit(s, limit);
}

/* Hands every pair of items whose boxes meet, and whose layers suit the masks, to `flush`. */
static void tree_pairs(const Tree *tree, Pairing *pairing) {
  pairing->count = 0;
  tree->kernels->pair_up(tree, tree->root, pairing);
  pairing->flush(pairing);
}

#endif
