/* The state of a search of a tree, or of a search for overlapping pairs. search.h starts one, and
 * the vector loops of kernels.inc advance it. */
#ifndef GEOM2D_TREE_SEARCH_STATE_H
#define GEOM2D_TREE_SEARCH_STATE_H

#include "node.h"

typedef enum { IN_BOX, ALONG_CAST, BY_DISTANCE } SearchKind;

/* A node that is being searched. Its lanes are taken in order of a key: the float bits of a lower
 * bound on the distance, with the lane in the last four. */
typedef struct {
  uint32_t keys[FANOUT];
  const Node *node;
  uint64_t next; /* the lowest key not yet taken or, in a box search, a bit for each lane left */
} Level;

/* One axis of the slab test for a cast. `entered` and `left` are the byte offsets in a Node of the
 * sides of its boxes that the cast meets first and last. `front` and `back` are the matching sides
 * of the box that is cast. */
typedef struct {
  size_t entered, left;
  float front, back;
} Slab;

/* A rate turns a distance along x or y into a time. Times of entering err early and times of
 * leaving late. */
typedef union {
  struct {
    float entering[2], leaving[2];
  };
  float all[4];
} Rates;

/* `min` points into a box's sides. */
INLINE void slab_measure(Slab *slab, const float *min) {
  size_t backward = slab->entered > slab->left;
  slab->front = min[2 - 2 * backward];
  slab->back = min[2 * backward];
}

enum { FEW_ITEMS = 6 };

typedef struct Search {
  const Tree *tree;
  uint32_t (*advance)(struct Search *search);
  SearchKind kind;
  Box probe;
  FloatBox box; /* the probe, as the node that is being opened measures it */
  Vec origin;   /* of that node */
  float padding;
  Slab x, y;
  Rates rates;
  double speed; /* of a cast: at least how far it gets in the frame, along its faster axis, for each
                   unit of t */
  bool tests_diagonals; /* it is a cast of a point, which can be tested against diagonals */
  float dx, dy;         /* its direction, with the faster axis 1 */
  uint32_t mask;
  uint32_t limit; /* the highest key that is wanted */
  float reach;    /* the same, as the time or squared distance that it stands for */
  int depth;      /* -1 before the start */
  /* A box search finds its items a batch at a time. The last batch ends with NONE. */
  uint32_t taken, count, batch[FEW_ITEMS + FANOUT + 1];
  Level levels[MAX_HEIGHT];
} Search;

/* Measures the probe in a frame. */
ALWAYS_INLINE void search_measure(Search *s, const Frame *frame) {
  s->box = frame_box(frame, s->probe);
  s->origin = frame->origin;
  s->padding = (float)frame->padding;
  if (s->kind != ALONG_CAST) return;
  slab_measure(&s->x, s->box.sides);
  slab_measure(&s->y, s->box.sides + 1);
  s->tests_diagonals =
      s->tree->has_diagonals && vec_equal(s->probe.min, s->probe.max) && is_in_range(s->box);
}

OUT_OF_LINE void search_measure_locally(Search *s, uint32_t node) {
  Frame frame = node_frame(s->tree, node);
  search_measure(s, &frame);
}

/* Gets a search ready to open a node. */
INLINE const Node *search_enter(Search *s, const Tree *tree, uint32_t node) {
  if (!LIKELY(!tree->is_local) && !vec_equal(tree->origins[node], s->origin))
    search_measure_locally(s, node);
  return &tree->nodes[node];
}

/* Collects pairs of items whose boxes meet, and hands them on in batches. */
enum { PAIR_BATCH = 256 };

typedef struct Pairing {
  uint32_t mask_a, mask_b;
  void (*flush)(struct Pairing *pairing);
  size_t count;
  uint32_t pairs[PAIR_BATCH + FANOUT * FANOUT][2];
} Pairing;

/* The routines of kernels.inc, compiled for one vector width. */
struct Kernels {
  uint32_t (*advance[BY_DISTANCE + 1])(Search *search); /* by SearchKind */
  void (*pair_up)(const Tree *tree, uint32_t node, Pairing *pairing);
  unsigned (*cheapest_lane)(const Node *node, const FloatBox *box);
  unsigned (*used_lanes)(const Node *node);
  void (*summarize)(const Node *node, Branch *summary);
};

#endif
