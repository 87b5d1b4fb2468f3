#include "chains.h"

INTERNAL void chains_open(Chains *c, Scratch *scratch) {
  list_open(&c->points, scratch, sizeof(Vec));
  list_open(&c->chains, scratch, sizeof(Chain));
  list_open(&c->bypasses, scratch, sizeof(Bypass));
  list_open(&c->cuts, scratch, sizeof(ChainCut));
  c->all = NULL;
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
  *chain = (Chain){(uint32_t)(first - points),
                   (uint32_t)(last - points),
                   winding_of(operand, rises ? 1 : -1),
                   {NONE, NONE},
                   {false, false}};
  c->points.count = chain->last + 1;
  for (; !rises && first < last; first++, last--) {
    Vec swapped = *first;
    *first = *last;
    *last = swapped;
  }
}

INTERNAL void chains_add_path(Chains *c, const Vec *ring, uint32_t size, uint32_t at,
                              uint32_t edges, int operand) {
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
INTERNAL void chains_add_ring(Chains *c, const Vec *ring, uint32_t size, int operand) {
  if (size < 2) return;
  bool rises = vec_precedes(ring[size - 1], ring[0]);
  uint32_t start = 0;
  while (start + 1 < size && vec_precedes(ring[start], ring[start + 1]) == rises) start++;
  chains_add_path(c, ring, size, start, size, operand);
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

INTERNAL void chains_path_ends(const Chains *c, size_t first, ChainEnd ends[2]) {
  for (int i = 0; i < 2; i++) {
    uint32_t chain = (uint32_t)(i ? c->chains.count - 1 : first);
    Winding weight = ((const Chain *)c->chains.items)[chain].weight;
    ends[i] = (ChainEnd){chain, (weight.of[0] + weight.of[1] > 0) == i};
  }
}

INTERNAL void chains_add_cut_path(Chains *c, const Vec *path, uint32_t size, ChainEnd ends[2]) {
  size_t first = c->chains.count;
  chains_add_path(c, path, size, 0, size - 1, 0);
  chains_path_ends(c, first, ends);
  for (int i = 0; i < 2; i++) ((Chain *)c->chains.items)[ends[i].chain].is_cut[ends[i].side] = true;
}
