#include "batches.h"

#include "../primitive/ring.h"

/* In valid rings, a vertex in the middle of an edge is where another ring touches, and stays. */
static void batches_add_operand(Batches *b, const RingsView *rings, bool operand) {
  bool is_valid = rings->validity != MAYBE_INVALID;
  bool is_tidy = is_valid && (operand || b->doubtful.min.x > b->doubtful.max.x);
  for (uint32_t r = 0; r < rings->count; r++) {
    uint32_t first = (uint32_t)b->points.count, size = view_size(*rings, r);
    Vec *to = (Vec *)b->points.items + first;
    if (is_tidy) memcpy(to, view_ring(*rings, r), size * sizeof *to);
    else
      size = ring_copy_turns(to, view_ring(*rings, r), size, is_valid ? &b->doubtful : NULL,
                             &b->has_dropped);
    if (size < 3) {
      b->has_dropped = true;
      continue;
    }
    to[size] = to[0];
    b->points.count += size + 1;
    LIST_PUSH(&b->rings, BatchedRing, (BatchedRing){first, first + size, operand, is_valid});
  }
  b->starts[operand + 1] = (uint32_t)b->points.count;
}

/* Returns a batch's bounds, and adds them to those of its operands. */
static Box batch_measure(Batches *b, uint32_t batch) {
  uint32_t first = batch * BATCH_EDGES, end = first + batch_size(b, batch);
  Box all = EMPTY_BOX;
  for (int operand = 0; operand < 2; operand++) {
    uint32_t until = b->starts[operand + 1] < end ? b->starts[operand + 1] : end;
    if (until <= first) continue;
    Box part = vertices_bounds((const Vec *)b->points.items + first, until - first);
    b->bounds[operand] = box_union(b->bounds[operand], part);
    all = box_union(all, part);
    first = until;
  }
  return all;
}

static void batches_index(Batches *b) {
  b->count = (b->starts[2] - 2) / BATCH_EDGES + 1;
  for (b->leaves = 1; b->leaves < b->count;) b->leaves *= 2;
  b->nodes = list_reserve(&b->memory, 2 * sizeof(Box) * b->leaves + sizeof(Batch) * b->count);
  b->batches = (Batch *)(b->nodes + 2 * (size_t)b->leaves);
  b->bounds[0] = b->bounds[1] = EMPTY_BOX;
  const BatchedRing *rings = b->rings.items;
  for (uint32_t i = 0, ring = 0; i < b->count; i++) {
    uint32_t first = i * BATCH_EDGES, edges = batch_size(b, i) - 1;
    b->batches[i] = (Batch){(UINT64_C(1) << edges) - 1, ring};
    for (; rings[ring].last < first + edges; ring++)
      b->batches[i].edges ^= UINT64_C(1) << (rings[ring].last - first);
    b->nodes[b->leaves + i] = batch_measure(b, i);
  }
  for (uint32_t i = b->count; i < b->leaves; i++) b->nodes[b->leaves + i] = EMPTY_BOX;
  for (size_t n = b->leaves - 1; n > 0; n--)
    b->nodes[n] = box_union(b->nodes[2 * n], b->nodes[2 * n + 1]);
}

INTERNAL bool batches_open(Batches *b, const RingsView operands[2], Box doubtful,
                           Scratch *scratch) {
  list_open(&b->points, scratch, sizeof(Vec));
  list_open(&b->rings, scratch, sizeof(BatchedRing));
  list_open(&b->memory, scratch, 1);
  size_t most = 0;
  for (int i = 0; i < 2; i++) most += (size_t)view_vertices(operands[i]) + operands[i].count;
  if (most > MAX_COUNT) return false;
  list_reserve(&b->points, most);
  b->starts[0] = 0;
  b->steps_left = STEPS_FOR_A_POINT * (int64_t)most + SPARE_STEPS;
  b->doubtful = doubtful;
  b->is_simple = operands[0].is_simple || operands[0].validity == VALID_AND_APART;
  b->has_dropped = false;
  for (int i = 0; i < 2; i++) batches_add_operand(b, &operands[i], i);
  if (b->points.count == 0) return false;
  batches_index(b);
  return true;
}

INTERNAL void batches_close(Batches *b) {
  list_close(&b->memory);
  list_close(&b->rings);
  list_close(&b->points);
}

/* From a node that misses the box, the search goes on at the largest subtree that follows it. */
INTERNAL uint32_t batches_search(Batches *b, uint32_t from, Box box) {
  if (from >= b->count) return NONE;
  for (uint32_t node = b->leaves + from; b->steps_left-- > 0;) {
    if (boxes_meet(b->nodes[node], box)) {
      if (node >= b->leaves) return node - b->leaves;
      node *= 2;
    } else {
      node = (node + 1) >> lowest_bit(node + 1);
      if (node == 1) break;
    }
  }
  return NONE;
}

INTERNAL void list_edges_in_box(List *edges, Batches *b, Box box) {
  const Vec *points = b->points.items;
  for (uint32_t batch = 0; (batch = batches_search(b, batch, box)) != NONE; batch++)
    for (uint64_t left = b->batches[batch].edges; left; left &= left - 1) {
      uint32_t edge = batch * BATCH_EDGES + lowest_bit(left);
      if (boxes_meet(box_between(points[edge], points[edge + 1]), box))
        LIST_PUSH(edges, uint64_t, edge);
    }
}

/* What some edges of a batch add to the winding numbers at a point, by crossing the ray that goes
 * left from it. The point counts as being a hair to the left, and far less higher. */
static Winding batch_winding(const Batches *b, uint32_t batch, uint32_t first, uint32_t end,
                             Vec at) {
  const Vec *points = b->points.items;
  uint32_t base = batch * BATCH_EDGES, last = base + batch_size(b, batch) - 1;
  if (first < base) first = base;
  uint64_t above = 0;
  for (uint32_t i = (end <= last ? end : last + 1); i-- > first;)
    above = 2 * above + (points[i].y > at.y);
  Winding w = {{0, 0}};
  uint64_t level = (above ^ above >> 1) & b->batches[batch].edges >> (first - base);
  for (; level; level &= level - 1) {
    uint32_t edge = first + lowest_bit(level);
    int way = above >> (edge - first) & 1 ? 1 : -1;
    if (turn_sign(points[edge], points[edge + 1], points[edge], at) == way)
      w = winding_add(w, winding_of(edge >= b->starts[1], way));
  }
  return w;
}

/* The winding numbers of the operands from one to another, at a point as above. */
static Winding operands_winding(Batches *b, bool first, bool last, Vec at) {
  Winding w = {{0, 0}};
  if (!box_covers(box_union(b->bounds[first], b->bounds[last]), box_at(at))) return w;
  Box ray = {{-DBL_MAX, at.y}, at};
  uint32_t start = b->starts[first], end = b->starts[last + 1];
  for (uint32_t batch = start / BATCH_EDGES;
       (batch = batches_search(b, batch, ray)) != NONE && batch * BATCH_EDGES < end; batch++) {
    w = winding_add(w, batch_winding(b, batch, start, end, at));
    b->steps_left -= BATCH_EDGES / 4;
  }
  return w;
}

INTERNAL Winding winding_left_of(Batches *b, Vec at) { return operands_winding(b, 0, 1, at); }

/* Whether a point of an edge, once it is moved as above, is on the edge's left. */
INLINE bool hair_is_left(Vec from, Vec to) {
  return (to.y > from.y) | ((to.y == from.y) & (to.x > from.x));
}

INTERNAL Winding winding_beside(Batches *b, const BatchedRing *ring, uint32_t vertex) {
  const Vec *points = b->points.items;
  Vec before = points[(vertex > ring->first ? vertex : ring->last) - 1], at = points[vertex],
      after = points[vertex + 1];
  if (ring->is_valid && !box_covers(b->doubtful, box_at(at)))
    return operands_winding(b, !ring->operand, !ring->operand, at);
  bool left_of_last = hair_is_left(before, at), left_of_first = hair_is_left(at, after);
  bool is_left =
      left_of_last == left_of_first ? left_of_first : turn_sign(before, at, at, after) < 0;
  return winding_sub(winding_left_of(b, at), winding_of(ring->operand, is_left));
}
