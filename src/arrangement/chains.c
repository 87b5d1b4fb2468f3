#include "chains.h"

INTERNAL void chains_open(Chains *c, Scratch *scratch, Strip strip) {
  list_open(&c->points, scratch, sizeof(Vec));
  list_open(&c->chains, scratch, sizeof(Chain));
  list_open(&c->bypasses, scratch, sizeof(Bypass));
  list_open(&c->cuts, scratch, sizeof(ChainCut));
  c->strip = strip;
}

INTERNAL void chains_close(Chains *c) {
  list_close(&c->cuts);
  list_close(&c->bypasses);
  list_close(&c->chains);
  list_close(&c->points);
}

/* Adds the chain of some points that were written in their ring's order, which may be falling. */
static void chains_add_run(Chains *c, Vec *first, Vec *last, bool rises, int operand) {
  const Vec *points = c->points.items;
  Chain *chain = list_add(&c->chains);
  *chain = (Chain){(uint32_t)(first - points), (uint32_t)(last - points), winding_of(operand, rises ? 1 : -1), {NONE, NONE}, {false, false}};
  c->points.count = chain->last + 1;
  for (; !rises && first < last; first++, last--) {
    Vec swapped = *first;
    *first = *last;
    *last = swapped;
  }
}

/* Adds some consecutive edges of a ring. */
static void chains_add_path(Chains *c, const Vec *ring, uint32_t size, uint32_t at, uint32_t edges,
                            int operand) {
  Vec *first = list_reserve(&c->points, 2 * (size_t)edges + 1), *last = first;
  Vec from = *first = ring[at];
  bool rises = false;
  for (; edges > 0; edges--) {
    at = at + 1 == size ? 0 : at + 1;
    Vec to = ring[at];
    if (!LIKELY(to.x != from.x) && to.y == from.y) continue;
    bool edge_rises = vec_precedes(from, to);
    if (edge_rises != rises && last != first) {
      chains_add_run(c, first, last, rises, operand);
      *(first = ++last) = from;
    }
    rises = edge_rises;
    *++last = from = to;
  }
  if (last != first) chains_add_run(c, first, last, rises, operand);
}

/* Starts where the ring turns back, which saves a chain. */
static void chains_add_whole_ring(Chains *c, const Vec *ring, uint32_t size, int operand) {
  bool rises = vec_precedes(ring[size - 1], ring[0]);
  uint32_t start = 0;
  while (start + 1 < size && vec_precedes(ring[start], ring[start + 1]) == rises) start++;
  chains_add_path(c, ring, size, start, size, operand);
}

/* -1 left of the strip, 1 right of it, and 0 in it. */
INLINE int strip_side(Strip s, Vec v) { return (v.x > s.right) - (v.x < s.left); }

/* How many of the next vertices, up to `most`, are on the same side of the strip as the first. */
static uint32_t strip_run(Strip s, const Vec *ring, uint32_t size, uint32_t first, uint32_t most) {
  int side = strip_side(s, ring[first]);
  uint32_t end = most < size - first ? first + most : size, at = first;
  if (side < 0)
    while (at < end && ring[at].x < s.left) at++;
  else if (side > 0)
    while (at < end && ring[at].x > s.right) at++;
  else
    while (at < end && strip_side(s, ring[at]) == 0) at++;
  bool wraps = at == size && at - first < most && strip_side(s, ring[0]) == side;
  return at - first + (wraps ? strip_run(s, ring, size, 0, most - (at - first)) : 0);
}

/* The ring is cut at a change of side, and from there on is runs of vertices on one side each. A
 * run outside is a bypass, and the edges from one bypass to the next are a path of chains. */
INTERNAL void chains_add_ring(Chains *c, const Vec *ring, uint32_t size, int operand) {
  if (size < 3) return;
  Strip s = c->strip;
  uint32_t at = s.left == -HUGE_VAL ? size : strip_run(s, ring, size, 0, size);
  if (at == size) {
    if (strip_side(s, ring[0]) == 0) chains_add_whole_ring(c, ring, size, operand);
    else LIST_PUSH(&c->bypasses, Bypass, (Bypass){ring, size, 0, size});
    return;
  }
  if (strip_side(s, ring[at]) == 0) at = (at + strip_run(s, ring, size, at, size)) % size;
  uint32_t first_bypass = (uint32_t)c->bypasses.count;
  for (uint32_t left = size; left > 0;) {
    uint32_t outside = strip_run(s, ring, size, at, left), exit = (at + outside - 1) % size;
    uint32_t before = (uint32_t)c->bypasses.count, after_exit = (exit + 1) % size;
    LIST_PUSH(&c->bypasses, Bypass, (Bypass){ring, size, at, outside});
    bool enters = strip_side(s, ring[after_exit]) == 0;
    uint32_t inside = enters ? strip_run(s, ring, size, after_exit, size) : 0;
    size_t first_chain = c->chains.count;
    chains_add_path(c, ring, size, exit, inside + 1, operand);
    at = (after_exit + inside) % size;
    left -= outside + inside;
    Chain *chains = c->chains.items;
    chains[first_chain].bypass[strip_side(s, ring[exit]) > 0] = before;
    chains[c->chains.count - 1].bypass[strip_side(s, ring[at]) > 0] =
        left ? before + 1 : first_bypass;
  }
}

INLINE int32_t *chains_last_weight(const Chains *c) {
  return &((Chain *)c->chains.items)[c->chains.count - 1].weight.of[0];
}

INTERNAL void chains_add_edge(Chains *c, Vec from, Vec to, int32_t weight) {
  if (weight == 0 || vec_equal(from, to)) return;
  const Vec ends[2] = {from, to};
  chains_add_path(c, ends, 2, 0, 1, 0);
  *chains_last_weight(c) *= weight;
}

INTERNAL void chains_add_cut_path(Chains *c, const Vec *path, uint32_t size, ChainEnd ends[2]) {
  ends[0].chain = (uint32_t)c->chains.count;
  chains_add_path(c, path, size, 0, size - 1, 0);
  ends[1].chain = (uint32_t)c->chains.count - 1;
  for (int i = 0; i < 2; i++) {
    Chain *chain = (Chain *)c->chains.items + ends[i].chain;
    ends[i].side = (chain->weight.of[0] > 0) == i;
    chain->is_cut[ends[i].side] = true;
  }
}
