#include "near_edges.h"

#include "../base/sort.h"
#include "meetings.h"

typedef struct {
  Chains *chains;
  Region region;
  Box window; /* near edges that share a vertex outside this are parted there */
} NearEdges;

/* Adds the bypass of a ring's vertices from one to another, and returns its index. */
static uint32_t add_near_bypass(const NearEdges *n, const BatchedRing *ring, uint32_t from,
                                uint32_t to) {
  Batches *b = n->chains->all;
  uint32_t size = ring->last - ring->first;
  Winding right = winding_on_right(b, ring, from);
  LIST_PUSH(&n->chains->bypasses, Bypass,
            (Bypass){(const Vec *)b->points.items + ring->first, size, from - ring->first,
                     to - from + 1 + (to < from ? size : 0), false, right,
                     boundary_way(n->region, right, ring->operand)});
  return (uint32_t)n->chains->bypasses.count - 1;
}

INLINE uint32_t next_in_ring(const BatchedRing *ring, uint32_t edge) {
  return edge + 1 < ring->last ? edge + 1 : ring->first;
}

/* Whether a near edge and the next near one of its ring are in one path. */
static bool are_joined(const NearEdges *n, const BatchedRing *ring, uint64_t edge, uint64_t next) {
  const Vec *points = n->chains->all->points.items;
  return next_in_ring(ring, (uint32_t)edge) == next && box_covers(n->window, box_at(points[next]));
}

/* Adds a ring that has some near edges: a bypass, a path of them, and so on by turns. */
static void add_near_ring(const NearEdges *n, const BatchedRing *ring, const uint64_t *edges,
                          uint32_t count) {
  Chains *c = n->chains;
  const Vec *vertices = (const Vec *)c->all->points.items + ring->first;
  uint32_t size = ring->last - ring->first, at = 0, first_bypass = (uint32_t)c->bypasses.count;
  while (at < count && are_joined(n, ring, edges[(at + count - 1) % count], edges[at])) at++;
  if (at == count) {
    chains_add_ring(c, vertices, size, ring->operand);
    return;
  }
  for (uint32_t end = at + count, length; at < end; at += length) {
    uint32_t first = (uint32_t)edges[at % count],
             before = (uint32_t)edges[(at + count - 1) % count];
    uint32_t bypass = add_near_bypass(n, ring, next_in_ring(ring, before), first);
    for (length = 1;
         are_joined(n, ring, edges[(at + length - 1) % count], edges[(at + length) % count]);)
      length++;
    size_t first_chain = c->chains.count;
    chains_add_path(c, vertices, size, first - ring->first, length, ring->operand);
    ChainEnd ends[2];
    chains_path_ends(c, first_chain, ends);
    Chain *chains = c->chains.items;
    chains[ends[0].chain].bypass[ends[0].side] = bypass;
    chains[ends[1].chain].bypass[ends[1].side] = at + length < end ? bypass + 1 : first_bypass;
  }
}

/* Takes a list of uint64_t, in order and without repeats, and closes it. */
static bool chains_add_near(const NearEdges *n, List *near) {
  enum { LEAST_SPARED = 3 }; /* edges for each that is near */
  Batches *b = n->chains->all;
  bool pays = near->count * (LEAST_SPARED + 1) <= b->points.count;
  const uint64_t *edges = near->items, *last = edges + near->count;
  const BatchedRing *rings = b->rings.items;
  for (const BatchedRing *ring = rings; pays && ring < rings + b->rings.count; ring++) {
    const uint64_t *first = edges;
    while (edges < last && *edges < ring->last) edges++;
    if (edges > first) {
      add_near_ring(n, ring, first, (uint32_t)(edges - first));
    } else {
      uint32_t whole = add_near_bypass(n, ring, ring->first, ring->last - 1);
      ((Bypass *)n->chains->bypasses.items)[whole].is_closed = true;
    }
  }
  list_close(near);
  return pays && b->steps_left >= 0;
}

INTERNAL OWN_FRAME bool chains_add_meetings(Chains *c, Batches *b, const List *meetings,
                                            Region region) {
  List near;
  uint64_t *edges = list_open_array(&near, meetings->scratch, sizeof *edges, 6 * meetings->count);
  for (size_t i = 0; i < 2 * meetings->count; i++) {
    uint32_t edge = ((const EdgeMeeting *)meetings->items)[i / 2].edges[i % 2];
    const BatchedRing *ring = ring_with_edge(b, edge);
    edges[near.count++] = (edge > ring->first ? edge : ring->last) - 1;
    edges[near.count++] = edge;
    edges[near.count++] = next_in_ring(ring, edge);
  }
  list_sort_keys(&near);
  size_t kept = 0;
  for (size_t i = 0; i < near.count; i++)
    if (kept == 0 || edges[i] != edges[kept - 1]) edges[kept++] = edges[i];
  near.count = kept;
  c->all = b;
  c->floor = HUGE_VAL;
  return chains_add_near(&(NearEdges){c, region, b->nodes[1]}, &near);
}

INTERNAL OWN_FRAME bool chains_add_window(Chains *c, Batches *b, Region region) {
  NearEdges n = {c, region, box_union(b->bounds[1], b->doubtful)};
  List near;
  list_open(&near, b->points.scratch, sizeof(uint64_t));
  b->steps_left = steps_for(b->points.count);
  list_edges_in_box(&near, b, n.window);
  c->all = b;
  c->floor = n.window.min.y;
  return chains_add_near(&n, &near);
}
