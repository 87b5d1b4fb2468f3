#include "batches.h"

#include "../primitive/ring.h"

/* In valid rings, a vertex in the middle of an edge is where another ring touches, and stays. */
static void batches_add_operand(Batches *b, const RingsView *rings, bool operand) {
  bool is_valid = rings->validity != MAYBE_INVALID;
  bool is_tidy = is_valid && (operand || box_is_empty(b->doubtful));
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
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it has 1 to 63 edges */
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
  b->steps_left = steps_for(most);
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

/* A winding number is counted along a ray that goes left from a point. The point counts as
 * *nudged*: an infinitesimal step to the left, and a far smaller one up. So it is level with no
 * vertex. */
typedef struct {
  Batches *batches;
  Vec at;
  uint32_t first, last; /* the points of one operand */
} WindingRay;

/* What the edges from one point of a batch to another add. */
static int32_t batch_winding(const WindingRay *ray, uint32_t from, uint32_t to) {
  const Vec *points = ray->batches->points.items;
  uint64_t above = 0;
  for (uint32_t i = to + 1; i-- > from;) above = 2 * above + (points[i].y > ray->at.y);
  uint64_t edges = ray->batches->batches[from / BATCH_EDGES].edges >> from % BATCH_EDGES;
  int32_t winding = 0;
  for (uint64_t level = (above ^ above >> 1) & edges; level; level &= level - 1) {
    const Vec *edge = points + from + lowest_bit(level);
    int way = above >> lowest_bit(level) & 1 ? 1 : -1;
    if (turn_sign(edge[0], edge[1], edge[0], ray->at) == way) winding += way;
  }
  ray->batches->steps_left -= BATCH_EDGES / 2;
  return winding;
}

/* How often all the edges before a point go up through the ray's line, less how often down. Whole
 * rings add nothing. */
static int32_t rises_before(const WindingRay *ray, uint32_t point) {
  if (point == ray->last) return 0;
  const Vec *points = ray->batches->points.items;
  return (points[point].y > ray->at.y) -
         (points[ring_with_edge(ray->batches, point)->first].y > ray->at.y);
}

/* What a node adds, which has some edges from one on. Only if its bounds hold the point does that
 * take more than their ends. */
static int32_t node_winding(const WindingRay *ray, uint32_t node, uint32_t first, uint32_t edges) {
  uint32_t from = first > ray->first ? first : ray->first;
  uint32_t to = first + edges < ray->last ? first + edges : ray->last;
  Box bounds = ray->batches->nodes[node];
  if (--ray->batches->steps_left < 0 || from >= to ||
      !boxes_meet(bounds, (Box){{-DBL_MAX, ray->at.y}, ray->at}))
    return 0;
  if (bounds.max.x < ray->at.x) return rises_before(ray, from) - rises_before(ray, to);
  if (edges == BATCH_EDGES) return batch_winding(ray, from, to);
  return node_winding(ray, 2 * node, first, edges / 2) +
         node_winding(ray, 2 * node + 1, first + edges / 2, edges / 2);
}

INLINE int32_t operand_winding(Batches *b, bool operand, Vec at) {
  if (!box_covers(b->bounds[operand], box_at(at))) return 0;
  WindingRay ray = {b, at, b->starts[operand], b->starts[operand + 1] - 1};
  return node_winding(&ray, 1, 0, b->leaves * BATCH_EDGES);
}

INTERNAL Winding winding_left_of(Batches *b, Vec at) {
  return (Winding){{operand_winding(b, 0, at), operand_winding(b, 1, at)}};
}

/* Whether a point of an edge, once it is nudged, is on the edge's left. */
INLINE bool nudged_is_left(Vec from, Vec to) {
  return (to.y > from.y) | ((to.y == from.y) & (to.x > from.x));
}

INTERNAL Winding winding_on_right(Batches *b, const BatchedRing *ring, uint32_t vertex) {
  const Vec *points = b->points.items;
  Vec before = points[(vertex > ring->first ? vertex : ring->last) - 1], at = points[vertex],
      after = points[vertex + 1];
  if (ring->is_valid && !box_covers(b->doubtful, box_at(at)))
    return winding_of(!ring->operand, operand_winding(b, !ring->operand, at));
  bool left_of_last = nudged_is_left(before, at), left_of_first = nudged_is_left(at, after);
  bool is_left =
      left_of_last == left_of_first ? left_of_first : turn_sign(before, at, at, after) < 0;
  return winding_sub(winding_left_of(b, at), winding_of(ring->operand, is_left));
}
