/* Rings whose edges are held in batches, so that the edges near an edge or a ray are found with no
 * sorting. That is how the plane sweep is spared most edges, or all (meetings.h).
 *
 * The rings' vertices are copied to one array of points, and each ring ends by repeating its first.
 * Edge i runs from point i to point i + 1, unless point i ends a ring. A *batch* is 63 edges in a
 * row, so a set of its edges or points is one word. Edges that follow each other lie close
 * together, so a binary tree over the batches' bounds needs no better order than theirs. */
#ifndef GEOM2D_ARRANGEMENT_BATCHES_H
#define GEOM2D_ARRANGEMENT_BATCHES_H

#include "../primitive/rings.h"
#include "winding.h"

enum { BATCH_EDGES = 63 };

/* A step is about one test of two boxes. This many take about half as long as a plane sweep. */
enum { STEPS_FOR_A_POINT = 16, SPARE_STEPS = 4096 };

INLINE int64_t steps_for(size_t points) {
  return STEPS_FOR_A_POINT * (int64_t)points + SPARE_STEPS;
}

typedef struct {
  uint32_t first, last; /* of its points, which are equal */
  bool operand;
  bool is_valid; /* its operand is known to be */
} BatchedRing;

typedef struct {
  uint64_t edges; /* which of its points start one */
  uint32_t ring;  /* that of its first point */
} Batch;

typedef struct {
  List points, rings; /* of Vec, and of BatchedRing */
  uint32_t starts[3]; /* the first point of each operand, and the count of all */
  Box bounds[2];      /* of each operand */
  /* What is known of the first operand holds only outside this box. Rounding may have spoilt it. */
  Box doubtful;
  bool is_simple;   /* the first operand is known to be */
  bool has_dropped; /* a repeated vertex, or a ring without area, was left out */
  List memory;      /* for the next two */
  Batch *batches;
  /* Node n has the children 2n and 2n + 1. The root is 1, and batch b is node leaves + b. */
  Box *nodes;
  uint32_t count, leaves;
  /* How many more steps the searches may take. It keeps their time linear: once it is negative,
   * their answers mean nothing. */
  int64_t steps_left;
} Batches;

/* Copies two operands, without the vertices that repeat or lie in the middle of a straight edge.
 * Returns false if no ring is left, or too much. The batches must be closed in either case. */
INTERNAL bool batches_open(Batches *b, const RingsView operands[2], Box doubtful, Scratch *scratch);
INTERNAL void batches_close(Batches *b);

/* batches_open, for one operand. */
INLINE bool batches_open_one(Batches *b, RingsView rings, Scratch *scratch) {
  RingsView operands[2] = {{0}};
  operands[0] = rings;
  return batches_open(b, operands, EMPTY_BOX, scratch);
}

INLINE const Vec *batch_points(const Batches *b, uint32_t batch) {
  return (const Vec *)b->points.items + (size_t)batch * BATCH_EDGES;
}

/* How many points a batch has. Its last is the first of the next batch. */
INLINE uint32_t batch_size(const Batches *b, uint32_t batch) {
  uint32_t left = b->starts[2] - batch * BATCH_EDGES;
  return left <= BATCH_EDGES ? left : BATCH_EDGES + 1;
}

INLINE Box batch_bounds(const Batches *b, uint32_t batch) { return b->nodes[b->leaves + batch]; }

/* The first batch, from one on, whose bounds meet a box; or NONE. */
INTERNAL uint32_t batches_search(Batches *b, uint32_t from, Box box);

/* The ring that has an edge. */
INLINE const BatchedRing *ring_with_edge(const Batches *b, uint32_t edge) {
  const BatchedRing *ring =
      (const BatchedRing *)b->rings.items + b->batches[edge / BATCH_EDGES].ring;
  while (ring->last < edge) ring++;
  return ring;
}

/* Adds to a list of uint64_t, in order, the edges whose boxes meet a box. */
INTERNAL void list_edges_in_box(List *edges, Batches *b, Box box);

/* The winding numbers just to the left of a point. No edge may reach it from that side. */
INTERNAL Winding winding_left_of(Batches *b, Vec at);

/* The winding numbers on the right of a ring at one of its points, which is not its last. The ring
 * must not double back there, and unless it is valid, no other edge may pass through the point. */
INTERNAL Winding winding_on_right(Batches *b, const BatchedRing *ring, uint32_t vertex);

#endif
